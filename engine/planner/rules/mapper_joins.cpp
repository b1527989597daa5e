#include "planner/lineage.h"
#include "planner/map_join.h"
#include "planner/rules/rules.h"

#include <algorithm>

// The joins that leave the reducers before there are stages: those that MAPJOIN asks for, and those of tables
// bucketed and sorted on the key. Joins that only size decides are in stages/automatic_map_joins.cpp.
//
//     shuffle, shuffle > join    becomes    hashtable, scan > mapjoin    or    scan > smbjoin

namespace skep::planning {
namespace {

enum class Layout { Unbucketed, Bucketed, Sorted };

TableScan* scanOf(Node& shuffle) { return pastSelectsAndFilters(shuffle.input()).as<TableScan>(); }

/// How an input's files are bucketed and sorted, by the positions of the join's keys.
struct KeyLayout {
    const Bucketing* bucketing;
    std::vector<size_t> bucketKeys;
    std::vector<std::pair<size_t, bool>> order;
};

std::optional<KeyLayout> keyLayoutOf(Node& shuffle) {
    const TableScan* scan = scanOf(shuffle);
    if (!scan || !hasWholeBuckets(*scan))
        return std::nullopt;
    const auto keys = tableColumnsOf(shuffle.as<Shuffle>()->partitionBy, shuffle.input(),
                                     pastSelectsAndFilters(shuffle.input()));
    KeyLayout layout{&scan->table->bucketing};
    if (!keys || !std::ranges::is_permutation(*keys, layout.bucketing->columns))
        return std::nullopt;
    const auto positionOf = [&](const std::string& column) -> size_t {
        return std::ranges::find(*keys, column) - keys->begin();
    };
    std::ranges::transform(layout.bucketing->columns, std::back_inserter(layout.bucketKeys), positionOf);
    for (const Bucketing::SortColumn& column : layout.bucketing->sortedBy) {
        if (positionOf(column.name) == keys->size())
            break;
        layout.order.emplace_back(positionOf(column.name), column.ascending);
    }
    return layout;
}

/// What the files of all inputs have in common.
Layout layoutOf(const Node& join) {
    const std::optional<KeyLayout> first = keyLayoutOf(join.input());
    Layout layout = Layout::Sorted;
    for (Node* shuffle : join.inputs) {
        const std::optional<KeyLayout> own = keyLayoutOf(*shuffle);
        if (!first || !own || own->bucketKeys != first->bucketKeys ||
            own->bucketing->version != first->bucketing->version)
            return Layout::Unbucketed;
        const auto [fewer, more] = std::minmax(own->bucketing->buckets, first->bucketing->buckets);
        if (more % fewer != 0)
            return Layout::Unbucketed;
        if (own->order.size() < own->bucketKeys.size() || own->order != first->order)
            layout = Layout::Bucketed;
    }
    return layout;
}

bool canStream(const Node& node, int streamed) {
    for (int i = 0; i < std::ssize(node.inputs); ++i)
        if (i != streamed && !canFillHashTable(*node.inputs[i]))
            return false;
    return std::ranges::count(streamableInputs(*node.as<Join>()), streamed) > 0;
}

void joinBuckets(Node& node, Join::Method method, int streamed, const char* reason, Graph& graph) {
    scanOf(*node.inputs[streamed])->mapperPerFile = true;
    node.as<Join>()->byBuckets = true;
    joinWithoutShuffle(node, method, streamed, reason, graph);
}

void followHint(Node& node, int streamed, Graph& graph) {
    const bool merges = graph.settings.flag("hive.optimize.bucketmapjoin.sortedmerge");
    const Layout layout =
        merges || graph.settings.flag("hive.optimize.bucketmapjoin") ? layoutOf(node) : Layout::Unbucketed;
    if (layout == Layout::Sorted && merges)
        joinBuckets(node, Join::Method::SortMergeBucket, streamed,
                    "The tables are bucketed and sorted on the key, so under MAPJOIN and "
                    "hive.optimize.bucketmapjoin.sortedmerge each mapper merges matching buckets.",
                    graph);
    else if (layout != Layout::Unbucketed)
        joinBuckets(
            node, Join::Method::Map, streamed,
            "The tables are bucketed on the key, so under MAPJOIN and hive.optimize.bucketmapjoin each "
            "mapper reads one bucket and needs only the matching ones of the other tables.",
            graph);
    else
        joinWithoutShuffle(
            node, Join::Method::Map, streamed,
            "MAPJOIN asks for it and hive.ignore.mapjoin.hint is off: the mappers join, with no shuffle.",
            graph);
}

void mergeSortedBuckets(Node& node, Graph& graph) {
    if (!graph.settings.flag("hive.auto.convert.sortmerge.join") || layoutOf(node) != Layout::Sorted)
        return;
    if (!graph.settings.flag("hive.optimize.bucketmapjoin.sortedmerge")) {
        node.reason += " A sort-merge join would need hive.optimize.bucketmapjoin.sortedmerge too.";
        return;
    }
    const std::vector<int> streamable = streamableInputs(*node.as<Join>());
    const auto largest = std::ranges::max_element(streamable, {}, [&](int input) {
        const TableScan& scan = *scanOf(*node.inputs[input]);
        return scan.bytes() / std::max<size_t>(scan.parts.size(), 1);
    });
    if (largest != streamable.end() && canStream(node, *largest))
        joinBuckets(
            node, Join::Method::SortMergeBucket, *largest,
            "The tables are bucketed and sorted on the key, so under hive.auto.convert.sortmerge.join each "
            "mapper merges matching buckets.",
            graph);
}

} // namespace

void joinInMappers(Graph& graph) {
    for (Node* node : graph.inOrder()) {
        if (!node->as<Join>())
            continue;
        if (node->hintedStream && canStream(*node, *node->hintedStream))
            followHint(*node, *node->hintedStream, graph);
        else
            mergeSortedBuckets(*node, graph);
    }
}

} // namespace skep::planning
