#pragma once

#include "planner/bind/nodes.h"

namespace skep::binding {

/// A subquery that no longer reads the outer query's columns. What it gave for one outer row is now
/// `values` of those of its `rows` for which the `conditions` hold, so it can be joined.
struct Decorrelated {
    NodePtr rows;
    Exprs conditions; // none if it was not correlated
    Exprs values;

    /// Set for a correlated aggregate without GROUP BY, which has a row even where no group matches. `rows`
    /// has one match at most and must be outer-joined; this then says whether the row passes its HAVING.
    ExprPtr hasItsRow;
};

Decorrelated decorrelate(Binding& binding, const Node& outer, NodePtr subquery, Span span);

} // namespace skep::binding
