#include "expr/evaluator.h"
#include "planner/rules/rules.h"

#include <algorithm>

// A filter on a scan tells the reader which values matter, so that ORC and Parquet can skip groups of rows.
//
//     scan > filter(id >= 5 and id < 9)    becomes    scan(5 <= id <= 9) > filter(id >= 5 and id < 9)

namespace skep::planning {
namespace {

/// Values of these types are in the same order to Hive, to the files and to C++.
bool hasPlainOrder(const DataType& type) {
    return type.isIntegral() || type.kind() == TypeKind::String || type.kind() == TypeKind::Date ||
           type.kind() == TypeKind::Decimal;
}

std::optional<ColumnBounds> boundsOf(const Expr& term, const Node& scan) {
    Exprs values = term.arguments;
    const bool mirrored = values.size() == 2 && !term.isCall("in") && isColumn(values[1]);
    if (mirrored)
        std::swap(values[0], values[1]);
    if (values.size() < 2 || !isColumn(values[0]) || !hasPlainOrder(values[0]->type))
        return std::nullopt;
    const ExprPtr column = values[0];
    values.erase(values.begin());
    const ScanColumn& source =
        scan.as<TableScan>()
            ->columns[std::ranges::find(scan.outputs, column->column, &Attribute::id) - scan.outputs.begin()];
    const bool isRange = term.isCall("=") || term.isCall("in") || term.isCall("between");
    const bool isAbove = term.isCall(mirrored ? "<" : ">") || term.isCall(mirrored ? "<=" : ">=");
    const bool isBelow = term.isCall(mirrored ? ">" : "<") || term.isCall(mirrored ? ">=" : "<=");
    if (source.source != ScanColumn::Source::Data || !(isRange || isAbove || isBelow) ||
        !std::ranges::all_of(values, [&](const ExprPtr& value) {
            return isLiteral(unconverted(value)) && value->type == column->type;
        }))
        return std::nullopt;

    std::vector<Value> known;
    for (const ExprPtr& value : values)
        known.push_back(isLiteral(value) ? value->value : evaluateConstant(value));
    if (std::ranges::any_of(known, isNull))
        return std::nullopt;
    const auto [least, most] = std::ranges::minmax(known);
    return ColumnBounds{source.index, isBelow ? Value{} : least, isAbove ? Value{} : most};
}

} // namespace

void boundScans(Graph& graph) {
    for (Node* node : graph.sources())
        if (auto* scan = node->as<TableScan>();
            scan && node->feeds<Filter>() && isDeterministic(*node->feeds<Filter>()->predicate))
            for (const ExprPtr& term : conjunctsOf(node->feeds<Filter>()->predicate))
                if (std::optional<ColumnBounds> bounds = boundsOf(*term, *node))
                    scan->bounds.push_back(std::move(*bounds));
}

} // namespace skep::planning
