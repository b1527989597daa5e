#pragma once

#include "planner/bind/binding.h"

// The names that Apache Drill adds. A real table of the same name comes first.

namespace skep::binding {

/// The table of dfs.`path` or dfs.workspace.`path`; null for any other name.
TablePtr findFolderTable(const Binding& binding, const sql::TableName& name);

/// The rows of sys.options: one for each setting's default, and one for each that the session has set.
/// Null for any other name.
logical::NodePtr bindOptionsTable(Binding& binding, const sql::TableName& name);

} // namespace skep::binding
