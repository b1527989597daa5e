#pragma once

#include "planner/graph.h"

namespace skep::planning {

/// The operator that first sees the rows of the aggregation that this shuffle is part of: its Hash operator,
/// or else the shuffle itself.
Node& startOfAggregation(Node& shuffle);

/// Makes `last`, an aggregation's operator after its only shuffle, do all the work on the rows as they come.
void groupInOneStep(Node& last, GroupBy::Mode mode, std::string reason);

} // namespace skep::planning
