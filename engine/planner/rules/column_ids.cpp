#include "planner/rules/rules.h"

// A column that a Select only passes on keeps its id, so that later rules can follow it, and can drop a
// Select that changes nothing.

namespace skep::planning {

void keepColumnIds(Graph& graph) {
    Definitions kept;
    for (Node* node : graph.inOrder()) {
        forEachExpr(*node, [&](ExprPtr& expr) { expr = substitute(expr, kept); });
        const auto* select = node->as<Select>();
        ColumnSet taken;
        for (size_t i = 0; i < node->outputs.size(); ++i) {
            ColumnId& id = node->outputs[i].id;
            if (const auto found = kept.find(id); found != kept.end()) {
                id = found->second->column;
            } else if (select && isColumn(select->exprs[i]) && select->exprs[i]->column != id &&
                       !taken.contains(select->exprs[i]->column)) {
                kept.emplace(id, select->exprs[i]);
                id = select->exprs[i]->column;
            }
            taken.insert(id);
        }
    }
}

} // namespace skep::planning
