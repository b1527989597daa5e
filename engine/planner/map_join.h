#pragma once

#include "planner/graph.h"

// What all ways of joining in the mappers share.

namespace skep::planning {

/// The inputs that a mapper can stream: the unmatched rows of all others must not be wanted.
std::vector<int> streamableInputs(const Join& join);

/// Whether an input's operators can run on their own, to fill a hash table.
bool canFillHashTable(Node& shuffle);

/// Turns a join in the reducers into one in the mappers of the streamed input.
void joinWithoutShuffle(Node& node, Join::Method method, int streamed, std::string reason, Graph& graph);

/// Puts a HashTableSink after each input but the streamed one.
void addHashTables(Node& node, Graph& graph);

} // namespace skep::planning
