#include "planner/lineage.h"
#include "planner/rules/one_step_grouping.h"
#include "planner/rules/rules.h"

#include <algorithm>

// hive.compute.query.using.stats: count(*) of whole partitions whose rows were counted needs no scan.
//
//     scan > groupby(hash) > shuffle > groupby(mergepartial)    becomes    values(400)

namespace skep::planning {
namespace {

bool countsRows(const AggregateCall& aggregate) {
    return aggregate.name == "count" && !aggregate.distinct &&
           std::ranges::all_of(aggregate.arguments, [](const ExprPtr& argument) {
               return isLiteral(argument) && !isNull(argument->value);
           });
}

} // namespace

void answerFromStatistics(Graph& graph) {
    if (!graph.writes.empty() || !graph.settings.flag("hive.compute.query.using.stats"))
        return;
    Node& top = graph.sinks[0]->input();
    if (top.as<Select>() && std::ranges::count(top.as<Select>()->exprs, Expr::Kind::Call, &Expr::kind) > 0)
        return;
    Node& last = pastSelects(top);
    const auto* merging = last.as<GroupBy>();
    if (!merging || !merging->merges || !merging->keys.empty())
        return;
    Node& hash = startOfAggregation(last.input());
    const GroupBy& first = *hash.as<GroupBy>();
    const auto* scan = pastSelects(hash.input()).as<TableScan>();
    if (first.mode != GroupBy::Mode::Hash || !std::ranges::all_of(first.aggregates, countsRows) || !scan ||
        !scan->rows || scan->table->kind == Table::Kind::External)
        return;
    const ColumnPtr count = share(Column::filled(TypeKind::BigInt, static_cast<int64_t>(*scan->rows), 1));
    const Values values{{std::vector(last.outputs.size(), count), 1}};
    redirectConsumers(last,
                      graph.add(values, {}, last.outputs, last.span,
                                "The rows were counted when they were written and the files have not changed "
                                "since, so hive.compute.query.using.stats answers with no scan."));
    graph.counted = *scan;
    graph.fetchOnly = true;
    graph.resultLimit = 1;
}

} // namespace skep::planning
