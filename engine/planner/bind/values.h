#pragma once

#include "planner/bind/nodes.h"

namespace skep::binding {

/// Computes the rows of VALUES. With `targets`, the columns that an INSERT fills, they have their types.
NodePtr bindValues(Binding& binding, const sql::Values& values, const Schema* targets, Span span);

/// A value in the type of the table's column that it is written to.
ExprPtr convertForWrite(const ExprPtr& value, const Field& target, Span span);

} // namespace skep::binding
