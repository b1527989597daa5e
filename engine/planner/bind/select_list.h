#pragma once

#include "planner/bind/block.h"

namespace skep::binding {

/// The columns that the block selects, with each `*` and pattern spelled out. Each has the table by which a
/// header qualifies it, if any.
std::vector<NamedValue> bindSelectList(Block& block);

/// Whether the select list is a TRANSFORM or one table function, which make rows of their own.
bool makesRows(const Block& block);
NodePtr bindRowMaker(Block& block);

/// Calls a table function for each of the block's rows, and gives the columns that it makes.
std::pair<GeneratorCall, Attributes> bindGenerator(Block& block, const sql::Expression& call,
                                                   const sql::Names& names);

} // namespace skep::binding
