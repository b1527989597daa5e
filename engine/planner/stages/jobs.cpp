#include "planner/stages/jobs.h"

#include <algorithm>
#include <ranges>

namespace skep::planning {

Nodes Job::nodes() const {
    Nodes order, ready(sources.rbegin(), sources.rend());
    std::unordered_map<const Node*, size_t> arrived;
    while (!ready.empty()) {
        const Node* node = order.emplace_back(ready.back());
        ready.pop_back();
        for (Node* consumer : std::views::reverse(node->consumers))
            if (++arrived[consumer] == consumer->inputs.size())
                ready.push_back(consumer);
    }
    return order;
}

Node* Job::shuffleJoin() const {
    for (Node* node : nodes())
        if (const auto* join = node->as<Join>(); join && join->method == Join::Method::Shuffle)
            return node;
    return nullptr;
}

Job& Jobs::add(Stage::Kind kind) { return all.emplace_back(Job{kind, nextNumber++}); }

Job& Jobs::addConditional(Condition::Rule rule, uint64_t limit, std::vector<Job::Branch> branches) {
    Job& choice = add(Stage::Kind::Conditional);
    choice.rule = rule;
    choice.limit = limit;
    choice.branches = std::move(branches);
    for (const Job::Branch& branch : choice.branches)
        branch.jobs[0]->guard = &choice;
    return choice;
}

void Jobs::moveToEnd(Job& job) {
    all.splice(all.end(), all, std::ranges::find_if(all, [&](const Job& other) { return &other == &job; }));
}

std::vector<Job*> Jobs::lastFirst() {
    std::unordered_multimap<TempId, Job*> readers;
    for (Job& job : all)
        for (const TempId temp : tempsReadBy(job.sources))
            readers.emplace(temp, &job);
    std::vector<Job*> order;
    std::unordered_set<const Job*> seen;
    const std::function<void(Job&)> visit = [&](Job& job) {
        if (job.kind != Stage::Kind::MapReduce || !seen.insert(&job).second)
            return;
        for (const TempId temp : tempsWrittenBy(job.nodes()))
            for (auto [reader, end] = readers.equal_range(temp); reader != end; ++reader)
                visit(*reader->second);
        order.push_back(&job);
    };
    std::ranges::for_each(all, visit);
    return order;
}

std::vector<TempId> tempsWrittenBy(const Nodes& nodes) {
    std::vector<TempId> temps;
    for (const Node* node : nodes)
        if (const auto* sink = node->as<FileSink>(); sink && sink->target == FileSink::Target::Temp)
            temps.push_back(sink->index);
    return temps;
}

std::vector<TempId> tempsReadBy(const Nodes& nodes) {
    std::vector<TempId> temps;
    for (const Node* node : nodes)
        if (const auto* scan = node->as<TempScan>())
            temps.push_back(scan->temp);
    return temps;
}

} // namespace skep::planning
