#pragma once

#include "sql/statement.h"

namespace skep::sql {

/// The tree of a query, an INSERT or a CREATE TABLE ... AS SELECT: a node a line, indented under its parent,
/// with names in the manner of Hive's (TOK_QUERY). Other statements print nothing.
std::string printTree(const Statement& statement);

} // namespace skep::sql
