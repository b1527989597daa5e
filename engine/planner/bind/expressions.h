#pragma once

#include "planner/bind/block.h"

namespace skep::binding {

/// The part of a block in which an expression stands.
struct Clause {
    std::string_view name; // for messages: "WHERE"

    /// What a bare name means here before columns are tried, or null.
    std::function<ExprPtr(const sql::Name&)> alias = nullptr;
};

/// Hive lets a join compare any types, whatever hive.strict.checks.type.safety says.
constexpr std::string_view onClause = "ON";

/// Binds an expression over the block's rows, to which it joins its subqueries.
ExprPtr bindExpression(Block& block, const sql::Expression& syntax, const Clause& clause);

/// The same for one that must be BOOLEAN, and whose NULL does what false does.
ExprPtr bindCondition(Block& block, const sql::Expression& syntax, const Clause& clause);

/// The arguments of a call, with each `*` spelled out.
Exprs bindArguments(Block& block, const sql::Call& call, const Clause& clause);

SortKey sortKey(ExprPtr expr, const sql::OrderItem& item);

/// Whether the syntax calls a function of this kind, without OVER.
bool isCallOf(const Binding& binding, const sql::Expression& syntax, FunctionKind kind);

} // namespace skep::binding
