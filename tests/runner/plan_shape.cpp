#include "runner/answers.h"

#include <algorithm>
#include <map>

namespace skep::test {
namespace {

using Names = std::map<std::string, std::string>;

const Names operatorNames{{"TableScan", "scan"},
                          {"Group By Operator", "groupby"},
                          {"Reduce Output Operator", "shuffle"},
                          {"Join Operator", "join"},
                          {"Map Join Operator", "mapjoin"},
                          {"HashTable Sink Operator", "hashtable"},
                          {"Sorted Merge Bucket Map Join Operator", "smbjoin"},
                          {"Limit", "limit"},
                          {"Union", "union"},
                          {"PTF Operator", "window"},
                          {"UDTF Operator", "udtf"}};

const Names sideNames{{"Map Operator Tree:", "map"},
                      {"Reduce Operator Tree:", "reduce"},
                      {"Alias -> Map Local Operator Tree:", "local"},
                      {"Processor Tree:", "fetch"}};

struct Chain {
    std::string side;
    Lines steps;
};

std::string joined(const Lines& parts, const std::string& separator) {
    std::string text;
    for (const std::string& part : parts)
        text += (text.empty() ? "" : separator) + part;
    return text;
}

void addAttribute(std::string& step, const std::string& key, const std::string& value) {
    if (key == "mode" && step == "groupby") {
        step += "(" + value + ")";
    } else if (key == "sort order" && step == "shuffle") {
        step += "(sort " + value + ")";
    } else if (key == "Map-reduce partition columns") {
        int columns = 0;
        for (size_t at = value.find("(type: "); at != std::string::npos; at = value.find("(type: ", at + 1))
            ++columns;
        step += value.starts_with("rand()") ? "(by rand)" : "(by " + std::to_string(columns) + ")";
    }
}

void addLine(std::vector<Chain>& stage, const std::string& text) {
    if (const auto side = sideNames.find(text); side != sideNames.end()) {
        stage.push_back({side->second});
    } else if (const auto name = operatorNames.find(text); name != operatorNames.end() && !stage.empty()) {
        if (text == "TableScan" && !stage.back().steps.empty())
            stage.push_back({stage.back().side});
        stage.back().steps.push_back(name->second);
    } else if (const size_t colon = text.find(": ");
               colon != std::string::npos && !stage.empty() && !stage.back().steps.empty()) {
        addAttribute(stage.back().steps.back(), text.substr(0, colon), text.substr(colon + 2));
    }
}

std::string describe(const std::vector<Chain>& stage) {
    Lines chains;
    for (const auto& [side, steps] : stage)
        if (!steps.empty() && (side != "fetch" || steps.front() == "scan"))
            chains.push_back(side + ": " + joined(steps, " > "));
    std::ranges::sort(chains);
    return joined(chains, " | ");
}

} // namespace

Lines planShape(const Lines& explanation) {
    std::vector<std::vector<Chain>> stages(1);
    for (std::string text : explanation) {
        text.erase(text.find_last_not_of(' ') + 1).erase(0, text.find_first_not_of(' '));
        if (text.starts_with("Stage: "))
            stages.emplace_back();
        else
            addLine(stages.back(), text);
    }
    Lines shape;
    std::ranges::transform(stages, std::back_inserter(shape), describe);
    std::erase(shape, "");
    std::ranges::sort(shape);
    return shape;
}

} // namespace skep::test
