#pragma once

#include "planner/bind/expressions.h"

// Subqueries in expressions become joins on top of the block's rows.

namespace skep::binding {

/// Joins a subquery, and gives its value. If `nullIsFalse`, IN may give false in the place of NULL.
ExprPtr joinSubquery(Block& block, const sql::Subquery& syntax, const Clause& clause, bool nullIsFalse,
                     Span span);

/// The columns that an expression which is a subquery reads, found without joining it.
std::set<ColumnId> columnsReadBy(const Block& block, const sql::Expression& subquery);

/// Keeps the rows for which all the terms hold. [NOT] IN and [NOT] EXISTS become semi and anti joins.
void bindFilter(Block& block, const std::vector<const sql::Expression*>& terms, const Clause& clause);

} // namespace skep::binding
