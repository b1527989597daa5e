#include "planner/lower/lowering.h"

#include <fmt/core.h>

#include <algorithm>

// The shuffles that only order or distribute rows: sorts, limits, windows and buckets.

namespace skep::planning {
namespace {

/// Shuffles the rows, and selects their columns again in the reducers.
Node& addSorting(Node& input, Shuffle shuffle, int reducers, Span span, std::string reason, Graph& graph) {
    Node& sent = addShuffle(input, std::move(shuffle), KeyNames::Sorting, span, std::move(reason), graph);
    sent.reducers = reducers;
    return graph.add(Select{refsTo(input.outputs)}, {&sent}, namedByPosition(input.outputs), span,
                     "Puts each row together again from the shuffle's keys and values.");
}

/// With fewer reducers allowed than there are buckets, each reducer writes equally many.
int bucketWriters(int buckets, const Settings& settings) {
    const int64_t wanted = settings.integer("mapreduce.job.reduces");
    int64_t writers =
        std::min<int64_t>(buckets, wanted > 0 ? wanted : settings.integer("hive.exec.reducers.max"));
    while (buckets % writers != 0)
        --writers;
    return static_cast<int>(writers);
}

/// The sort of the query block that a LIMIT ends, if there is one.
const logical::Sort* sortBelow(const logical::Node& limit) {
    const logical::Node& below = *limit.inputs[0];
    return below.alias.empty() ? below.as<logical::Sort>() : nullptr;
}

} // namespace

Node& lowerSort(const logical::Node& node, Node& input, Graph& graph) {
    const logical::Sort& sort = *node.as<logical::Sort>();
    const char* reason =
        sort.total ? "ORDER BY needs one order over all rows, so one reducer gets them all."
        : sort.distributeBy.empty()
            ? "SORT BY orders the rows of each reducer; they are dealt to the reducers at random."
            : "The hash of the DISTRIBUTE BY or CLUSTER BY columns picks each row's reducer.";
    return addSorting(input, {.keys = sort.keys, .partitionBy = sort.distributeBy}, sort.total ? 1 : 0,
                      node.span, reason, graph);
}

Node& addGatheringLimit(Node& input, Limit limit, Shuffle order, Span span, Graph& graph) {
    Node& first = graph.addOver(input, Limit{limit.rows + limit.offset}, span,
                                "No task needs to pass on more rows than the LIMIT.");
    Node& gathered =
        addSorting(first, std::move(order), 1, span,
                   "Each task keeps to the LIMIT alone, so one reducer must pick from them all.", graph);
    return graph.addOver(gathered, limit, span, "Stops at the LIMIT.");
}

Node& lowerLimit(const logical::Node& node, Node& input, bool endsQuery, Graph& graph) {
    const Limit& limit = *node.as<Limit>();
    const logical::Sort* sort = sortBelow(node);
    if (endsQuery)
        graph.resultLimit = limit.rows;
    if ((sort && sort->total) || (endsQuery && (!sort || sort->keys.empty())))
        return graph.addOver(input, limit, node.span, "Stops at the LIMIT.");
    Shuffle order;
    if (sort)
        order = {.keys = sort->keys, .partitionBy = sort->distributeBy};
    return addGatheringLimit(input, limit, std::move(order), node.span, graph);
}

Node& lowerWindow(const logical::Node& node, Node& input, Graph& graph) {
    Window window = *node.as<Window>();
    std::vector<ExprPtr*> keys;
    for (ExprPtr& key : window.partitionBy)
        keys.push_back(&key);
    for (SortKey& key : window.orderBy)
        keys.push_back(&key.expr);
    std::erase_if(keys,
                  [](const ExprPtr* key) { return isDeterministic(**key); }); // the rest are computed once
    Node& rows = keys.empty() ? input : addSelectAll(input, keys, node.span, graph);

    Shuffle shuffle;
    for (const ExprPtr& key : window.partitionBy)
        addOnce(shuffle.partitionBy, key);
    if (window.partitionBy.empty())
        shuffle.partitionBy = {literal(int64_t{0}, TypeKind::Int)};
    Exprs sorted = shuffle.partitionBy;
    for (const ExprPtr& key : sorted)
        shuffle.keys.push_back({key});
    for (const SortKey& key : window.orderBy) {
        const size_t index = addOnce(sorted, key.expr);
        if (index == shuffle.keys.size())
            shuffle.keys.push_back(key);
        else if (index < shuffle.partitionBy.size())
            shuffle.keys[index] = key;
    }
    const char* reason = window.partitionBy.empty()
                             ? "A window with no PARTITION BY sees all rows, so one reducer gets them all."
                             : "A window needs all rows of its partition on one reducer, in order.";
    Node& arrived = addSorting(rows, std::move(shuffle), 0, node.span, reason, graph);

    Attributes results(node.outputs.end() - std::ssize(window.calls), node.outputs.end());
    size_t earlier = 0; // Hive numbers the calls through the query block
    for (const logical::Node* below = node.inputs[0].get(); below->as<Window>();
         below = below->inputs[0].get())
        earlier += below->as<Window>()->calls.size();
    for (size_t i = 0; i < results.size(); ++i)
        results[i].name = fmt::format("{}_window_{}", window.calls[i].name, earlier + i);
    Node& computed = graph.addOver(arrived, std::move(window), node.span,
                                   "Computes the functions that share this PARTITION BY and ORDER BY.");
    computed.outputs.insert(computed.outputs.end(), results.begin(), results.end());
    results.insert(results.end(), arrived.outputs.begin(), arrived.outputs.end());
    return graph.add(Select{refsTo(results)}, {&computed}, results, node.span,
                     "Passes on the window's results.");
}

Node& lowerBuckets(const Table& table, Node& input, Span span, Graph& graph) {
    const Bucketing& bucketing = table.bucketing;
    if (bucketing.buckets == 0)
        return input;
    const auto column = [&](const std::string& name) {
        return columnRef(input.outputs[std::ranges::find(table.columns, name, &TableColumn::name) -
                                       table.columns.begin()]);
    };
    Shuffle shuffle{.hash = static_cast<HashVersion>(bucketing.version)};
    for (const std::string& name : bucketing.columns)
        shuffle.partitionBy.push_back(column(name));
    for (const Bucketing::SortColumn& key : bucketing.sortedBy)
        shuffle.keys.push_back({column(key.name), key.ascending, key.ascending});
    const int writers = bucketWriters(bucketing.buckets, graph.settings);
    Node& arrived =
        addSorting(input, std::move(shuffle), writers, span,
                   fmt::format("{} has {} buckets, and each of {} reducers writes {}.", table.name,
                               bucketing.buckets, writers, bucketing.buckets / writers),
                   graph);
    arrived.input().writesBuckets = true;
    return arrived;
}

} // namespace skep::planning
