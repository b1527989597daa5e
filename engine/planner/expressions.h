#pragma once

#include "expr/build.h"

#include <unordered_map>
#include <unordered_set>

// What the rules ask of expressions.

namespace skep::planning {

using ColumnSet = std::unordered_set<ColumnId>;

/// What each column is made of.
using Definitions = std::unordered_map<ColumnId, ExprPtr>;

ColumnSet idsOf(const Attributes& columns);
Exprs refsTo(const Attributes& columns);

inline bool isColumn(const ExprPtr& expr) { return expr->kind == Expr::Kind::Column; }
inline bool isLiteral(const ExprPtr& expr) { return expr->kind == Expr::Kind::Literal; }

ExprPtr booleanLiteral(bool value);
bool isBooleanLiteral(const ExprPtr& expr, bool value);

/// The expression as the user wrote it, without the conversions put around it.
ExprPtr unconverted(ExprPtr expr);

int depthOf(const ExprPtr& expr);

bool readsColumns(const ExprPtr& expr);
bool readsOnly(const ExprPtr& expr, const ColumnSet& columns);

bool isDefinedBy(const ExprPtr& expr, const Definitions& definitions);
ExprPtr substitute(const ExprPtr& expr, const Definitions& definitions);

/// The position of an expression that computes the same, or the size of the list.
size_t indexOf(const Exprs& exprs, const ExprPtr& expr);

/// Appends unless the list has it, and gives its position.
size_t addOnce(Exprs& exprs, const ExprPtr& expr);

/// The terms of nested calls of "and" or "or"; none for a null pointer.
Exprs termsOf(std::string_view connective, const ExprPtr& expr);

/// Joins terms by "and" or "or", without repeats and without the literals that decide nothing.
ExprPtr connect(std::string_view connective, const Exprs& terms);

inline Exprs conjunctsOf(const ExprPtr& expr) { return termsOf("and", expr); }
inline ExprPtr allOf(const Exprs& terms) { return connect("and", terms); }

} // namespace skep::planning
