#pragma once

#include "planner/bind/nodes.h"
#include "planner/bind/scope.h"

namespace skep::binding {

struct Block;
struct WithClause;

/// What a query sees of the text around it.
struct Environment {
    WithClause* with = nullptr;   // the innermost
    const Block* outer = nullptr; // the query in whose expression it stands
};

struct WithClause {
    WithClause(const std::vector<sql::CommonTable>& definitions, Environment around);

    std::map<std::string, const sql::CommonTable*> tables;
    std::set<std::string> open; // those being bound, which do not see themselves
    Environment around;
};

/// How expressions over a block's FROM clause are read after its GROUP BY.
struct Grouping {
    ExprIndex keys;
    Exprs keyColumns;
    ExprPtr setId;                             // null without grouping sets
    std::map<ColumnId, std::string> ungrouped; // the columns that go into the aggregation
};

/// One SELECT, while its clauses are bound one after the other. Each puts its nodes on top of `rows`.
struct Block {
    Block(Binding& binding, Environment environment) : binding(binding), environment(environment) {}

    Binding& binding;
    Environment environment;
    NodePtr rows;
    Scope scope;
    const sql::Select* select = nullptr;
    std::optional<Grouping> grouping;

    /// The columns that hold the aggregates and window functions which `rows` has computed.
    std::unordered_map<const sql::Expression*, ExprPtr> computed;
};

/// A bound query.
struct Result {
    NodePtr rows;
    std::vector<std::string> qualifiers; // of the first columns in a header: an alias, or empty
};

} // namespace skep::binding
