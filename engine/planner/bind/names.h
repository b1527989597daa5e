#pragma once

#include "planner/bind/block.h"

// What the names in an expression mean: columns of the block, or else of the blocks around it.

namespace skep::binding {

/// A column by its name, and by its table if that is not empty. Null if no block has one.
ExprPtr findColumn(const Block& block, const std::string& table, const std::string& name, Span span);

/// Whether `name` is the alias of a table in this block or in one around it.
bool isTable(const Block& block, const std::string& name);

/// Says why findColumn found nothing in `clause`, and what may have been meant.
Error unknownColumn(const Block& block, const std::string& table, const std::string& name,
                    std::string_view clause, Span span);

/// The same for the `t` of `t.a` or `t.*`.
Error unknownTable(const Block& block, const std::string& name, Span span);

/// The columns that `*` or `t.*` stands for.
std::vector<NamedValue> expandStar(const Block& block, const sql::Star& star, Span span);

/// Records that the text in `span` stands for these columns.
void spellColumns(Binding& binding, Span span, const std::vector<NamedValue>& columns);

/// Rewrites an expression over the FROM clause to one over the groups, if the block has any.
/// A column outside the GROUP BY keys is an error.
ExprPtr overGroups(const Block& block, const ExprPtr& expr);

} // namespace skep::binding
