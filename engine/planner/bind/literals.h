#pragma once

#include "expr/expr.h"
#include "sql/expression.h"

namespace skep::binding {

/// Gives a constant the type that Hive does, and refuses one that does not fit its suffix or keyword.
ExprPtr bindLiteral(const sql::Literal& syntax, Span span);

/// The value of an expression that reads no column, as a literal; null for any other.
ExprPtr constantOf(const ExprPtr& expr);

} // namespace skep::binding
