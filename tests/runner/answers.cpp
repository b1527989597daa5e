#include "runner/answers.h"

#include "sql/lexer.h"
#include "types/spelling.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace skep::test {
namespace {

constexpr std::string_view digits = "0123456789";

Lines sorted(Lines lines) {
    std::ranges::sort(lines);
    return lines;
}

std::string trimmedRight(std::string text) { return text.erase(text.find_last_not_of(" \t\r") + 1); }

Lines reducerRows(const Profile& profile) {
    Lines jobs;
    for (const StageProfile& stage : profile.stages) {
        std::string job;
        for (const ReducerProfile& reducer : stage.reducers)
            job += std::to_string(reducer.rows) + " ";
        if (!job.empty())
            jobs.push_back(trimmedRight(job));
    }
    return sorted(jobs);
}

Lines partitionNames(const std::string& dependencies) {
    const auto json = nlohmann::json::parse(dependencies);
    Lines names;
    for (const auto& partition : json.at("input_partitions"))
        names.push_back(partition.at("partitionName"));
    return sorted(names);
}

Lines planWithoutStatistics(const Lines& explanation) {
    Lines kept;
    for (const std::string& line : explanation)
        if (const size_t start = line.find_first_not_of(' ');
            start != std::string::npos && line.compare(start, 11, "Statistics:") != 0)
            kept.push_back(trimmedRight(line));
    return kept;
}

/// Hive pads the cells of DESCRIBE and SHOW with spaces.
std::string normalRow(std::string_view line, bool padded) {
    std::string row;
    for (size_t start = 0; start <= line.size();) {
        const std::string cell(line.substr(start, line.find('\t', start) - start));
        const std::string kept = padded ? trimmedRight(cell) : cell;
        row += (start == 0 ? "" : "\t") + (kept.empty() ? "(empty)" : kept);
        start += cell.size() + 1;
    }
    return row;
}

/// Takes a number such as 1.5E-7 off the front of a text, or nothing if none is there.
std::string takeDouble(std::string_view& text) {
    const auto afterDigits = [&](size_t at) {
        return std::min(text.find_first_not_of(digits, at), text.size());
    };
    const size_t point = afterDigits(0);
    if (point == 0 || text.substr(point, 1) != "." || afterDigits(point + 1) == point + 1)
        return "";
    size_t end = afterDigits(point + 1);
    const size_t exponent = end + (text.substr(end, 2) == "E-" ? 2 : 1);
    if (text.substr(end, 1) == "E" && afterDigits(exponent) > exponent)
        end = afterDigits(exponent);
    std::string number(text.substr(0, end));
    text.remove_prefix(end);
    return number;
}

size_t significantDigits(std::string number) {
    number = number.substr(0, number.find('E'));
    std::erase(number, '.');
    return number.size() - std::min(number.find_first_not_of('0'), number.size());
}

bool closeDoubles(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty() || (a.find('E') == std::string::npos) != (b.find('E') == std::string::npos))
        return false;
    const size_t length = std::max(significantDigits(a), significantDigits(b));
    const double x = std::strtod(a.c_str(), nullptr);
    const double y = std::strtod(b.c_str(), nullptr);
    return length >= 14 && length <= 17 && std::abs(x - y) <= 1e-11 * std::max(x, y);
}

bool sameRow(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        const std::string x = takeDouble(a);
        const std::string y = takeDouble(b);
        if (x != y && !closeDoubles(x, y))
            return false;
        if (!x.empty())
            continue;
        if (a.front() != b.front())
            return false;
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    return a.empty() && b.empty();
}

} // namespace

Lines answerOf(const Case& record, const Outcome& outcome) {
    if (record.kind == "reducers")
        return reducerRows(outcome.reports.back().profile);
    if (record.kind == "partitions")
        return partitionNames(outcome.output);
    Lines lines = splitLines(outcome.output);
    if (record.kind == "plan exact")
        return planWithoutStatistics(lines);
    if (record.kind == "plan shape")
        return planShape(lines);

    const std::string first = upperCase(sql::Lexer(record.sql).next().text);
    for (std::string& line : lines)
        line = normalRow(line, first == "DESC" || first == "DESCRIBE" || first == "SHOW");
    return record.kind == "query rowsort" ? sorted(lines) : lines;
}

bool sameAnswer(const Lines& expected, const Lines& actual) {
    return std::ranges::equal(expected, actual, sameRow);
}

} // namespace skep::test
