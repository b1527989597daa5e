#pragma once

#include "planner/bind/block.h"

namespace skep::binding {

/// UNION, INTERSECT and EXCEPT, all as a UNION ALL with GROUP BYs around it.
NodePtr bindSetOperation(Binding& binding, const sql::SetOperation& operation, Environment environment,
                         Span span);

/// The rows with their columns in these types; the same node if they have them.
NodePtr withTypes(Binding& binding, NodePtr rows, const std::vector<DataType>& types, Span span);

} // namespace skep::binding
