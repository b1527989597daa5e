#pragma once

#include "planner/bind/expressions.h"
#include "planner/bind/syntax.h"

namespace skep::binding {

/// Aggregates the block's rows, if it has a GROUP BY or `later` (the expressions of the clauses after it)
/// calls an aggregate.
void bindGrouping(Block& block, const SyntaxList& later, Span span);

/// A call of an aggregate, with its DISTINCT and FILTER.
AggregateCall bindAggregateCall(Block& block, const sql::Call& call, const Clause& clause, Span span);

/// grouping(a, b): a bit for each argument, set where the row's grouping set leaves it out.
ExprPtr bindGroupingFunction(const Block& block, const Exprs& arguments, Span span);

} // namespace skep::binding
