#pragma once

#include "planner/graph.h"

namespace skep::planning {

/// Notes the names that the query gives its columns, by ColumnId.
void noteWrittenNames(const logical::Node& root, std::vector<std::string>& names);

/// Names each other column by what it computes, such as `count(id)`.
void nameComputedColumns(const Graph& graph, std::vector<std::string>& names);

} // namespace skep::planning
