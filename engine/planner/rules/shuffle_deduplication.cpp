#include "planner/lineage.h"
#include "planner/rules/one_step_grouping.h"
#include "planner/rules/rules.h"

#include <algorithm>

// hive.optimize.reducededuplication: a shuffle goes if the one before it can bring the rows in the same
// order.
//
//     shuffle(by a, b) > groupby > groupby(hash) > shuffle(by a) > groupby(mergepartial)    becomes
//     shuffle(sort a, b)(by a) > groupby > groupby(complete)

namespace skep::planning {
namespace {

using Mode = GroupBy::Mode;

/// The shuffle whose order the rows of `node` still have, if its rows are a sort's or an aggregation's.
Node* shuffleBefore(Node& node) {
    Node* at = &pastSelectsAndFilters(node);
    if (at->as<GroupBy>() && at->consumers.size() == 1)
        at = &pastSelectsAndFilters(at->input());
    return at->as<Shuffle>() && at->consumers.size() == 1 ? at : nullptr;
}

bool sharePrefix(const Exprs& a, const Exprs& b) {
    const auto common = std::min(std::ssize(a), std::ssize(b));
    return std::equal(a.begin(), a.begin() + common, b.begin(),
                      [](const ExprPtr& x, const ExprPtr& y) { return !isLiteral(x) && sameExpr(*x, *y); });
}

bool shareOrder(const std::vector<SortKey>& a, const std::vector<SortKey>& b) {
    const auto common = std::min(std::ssize(a), std::ssize(b));
    return std::equal(a.begin(), a.begin() + common, b.begin(), [](const SortKey& x, const SortKey& y) {
        return x.ascending == y.ascending && x.nullsFirst == y.nullsFirst;
    });
}

/// Changes `earlier` so that it does the work of `later` too, if it can.
bool absorb(Node& earlier, const Node& later, Graph& graph) {
    Shuffle& first = *earlier.as<Shuffle>();
    const Shuffle& second = *later.as<Shuffle>();
    if (later.reducers > 0 && earlier.reducers != later.reducers &&
        (earlier.reducers > 0 ||
         later.reducers < graph.settings.integer("hive.optimize.reducededuplication.min.reducer")))
        return false;
    const std::optional<Exprs> keys = traceBack(exprsOf(second.keys), later.input(), earlier.input());
    const std::optional<Exprs> partitionBy = traceBack(second.partitionBy, later.input(), earlier.input());
    if (!keys || !partitionBy || !sharePrefix(*keys, exprsOf(first.keys)) ||
        !shareOrder(first.keys, second.keys) || !sharePrefix(*partitionBy, first.partitionBy) ||
        (keys->size() > first.keys.size() && earlier.feeds<GroupBy>()))
        return false;

    for (size_t i = first.keys.size(); i < keys->size(); ++i) {
        first.keys.push_back({(*keys)[i], second.keys[i].ascending, second.keys[i].nullsFirst});
        earlier.outputs.insert(
            earlier.outputs.begin() + static_cast<ptrdiff_t>(i),
            {graph.newColumnId(), "KEY.reducesinkkey" + std::to_string(i), (*keys)[i]->type});
    }
    if (!partitionBy->empty() &&
        (first.partitionBy.empty() || partitionBy->size() < first.partitionBy.size()))
        first.partitionBy = *partitionBy;
    earlier.reducers = std::max(earlier.reducers, later.reducers);
    return true;
}

/// With DISTINCT, hive.groupby.skewindata keeps both its jobs, yet the first is narrowed to the second's
/// keys.
void narrowSpreadingShuffle(Node& later) {
    const auto* partial = later.input().as<GroupBy>();
    if (!partial || partial->mode == Mode::Hash || later.reducers > 0 || !partial->setIds.empty())
        return;
    Node& earlier = later.input().input();
    Exprs& partitionBy = earlier.as<Shuffle>()->partitionBy;
    if (partitionBy.size() <= partial->keys.size() || std::ranges::any_of(partial->keys, isLiteral))
        return;
    partitionBy.resize(partial->keys.size());
    earlier.reason = "hive.groupby.skewindata would spread the rows by the DISTINCT columns too, but "
                     "hive.optimize.reducededuplication narrows that to the GROUP BY keys: the skew stays.";
}

/// A plain sort's shuffle may go, and that of an aggregation in one job with one DISTINCT at most.
bool mayGo(const Node& shuffle) {
    if (const GroupBy* group = shuffle.feeds<GroupBy>())
        return (group->mode == Mode::MergePartial || group->mode == Mode::Complete) && !group->endsSets &&
               std::ranges::count(group->aggregates, true, &AggregateCall::distinct) <= 1;
    return shuffle.feeds<Select>() && !shuffle.consumers[0]->feeds<Window>() && !shuffle.writesBuckets;
}

void deduplicate(Node& later, Graph& graph) {
    const GroupBy* group = later.feeds<GroupBy>();
    if (group && group->mode == Mode::Final)
        narrowSpreadingShuffle(later);
    Node* earlier = mayGo(later) ? shuffleBefore(startOfAggregation(later).input()) : nullptr;
    if (!earlier || !absorb(*earlier, later, graph))
        return;
    earlier->reason += " hive.optimize.reducededuplication made it serve the next shuffle too, whose keys it "
                       "starts with, so only those pick the reducer.";
    if (group) {
        groupInOneStep(*later.consumers[0], Mode::Complete,
                       "The rows come grouped from the shuffle before, so hive.optimize.reducededuplication "
                       "dropped this aggregation's own.");
        return;
    }
    const Definitions sent = definitionsOf(later);
    forEachExpr(*later.consumers[0], [&](ExprPtr& expr) { expr = substitute(expr, sent); });
    bypass(later);
}

} // namespace

void deduplicateShuffles(Graph& graph) {
    if (!graph.settings.flag("hive.optimize.reducededuplication"))
        return;
    for (Node* node : graph.inOrder())
        if (node->as<Shuffle>())
            deduplicate(*node, graph);
}

} // namespace skep::planning
