#include "planner/lineage.h"
#include "planner/rules/one_step_grouping.h"
#include "planner/rules/rules.h"

#include <fmt/core.h>

#include <algorithm>

// hive.map.groupby.sorted: in a table that is bucketed and sorted on the key, each group lies in one file.
//
//     scan > groupby(hash) > shuffle > groupby(mergepartial)    becomes    scan > groupby(final)

namespace skep::planning {
namespace {

bool groupsLieTogether(const TableScan& scan, const std::vector<std::string>& keys) {
    const Bucketing& bucketing = scan.table->bucketing;

    if (scan.parts.size() != 1 || !wasWrittenInBuckets(scan) || keys.size() > bucketing.sortedBy.size())
        return false;
    return std::ranges::equal(keys, std::span(bucketing.sortedBy).first(keys.size()), {}, {},
                              &Bucketing::SortColumn::name) &&
           std::ranges::all_of(bucketing.columns,
                               [&](const std::string& name) { return std::ranges::count(keys, name) > 0; });
}

} // namespace

void groupSortedBuckets(Graph& graph) {
    if (!graph.settings.flag("hive.map.groupby.sorted"))
        return;
    for (Node* node : graph.inOrder()) {
        const auto* last = node->as<GroupBy>();
        if (!last || last->mode != GroupBy::Mode::MergePartial || last->endsSets ||
            std::ranges::any_of(last->aggregates, &AggregateCall::distinct))
            continue;
        Node& hash = startOfAggregation(node->input());
        Node& source = pastSelectsAndFilters(hash.input());
        auto* scan = source.as<TableScan>();
        Exprs keys = hash.as<GroupBy>()->keys;
        std::erase_if(keys, isLiteral);
        const auto columns = scan ? tableColumnsOf(keys, hash.input(), source) : std::nullopt;
        if (!columns || !groupsLieTogether(*scan, *columns))
            continue;
        scan->mapperPerFile = true;
        groupInOneStep(
            *node, GroupBy::Mode::Final,
            fmt::format("{} is bucketed and sorted on the key and hive.map.groupby.sorted is on, so each "
                        "file holds whole groups and nothing is shuffled.",
                        scan->table->name));
    }
}

} // namespace skep::planning
