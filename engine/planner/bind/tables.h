#pragma once

#include "planner/bind/block.h"

namespace skep::binding {

/// Gives an empty block the rows of a table, view, WITH query or subquery.
void bindTable(Block& block, const sql::TableReference& reference);

/// The table or view of this name. If there is none, the error suggests a near one, or one of `others`.
TablePtr findTable(const Binding& binding, const sql::TableName& name, std::vector<std::string> others = {});

} // namespace skep::binding
