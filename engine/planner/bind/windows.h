#pragma once

#include "planner/bind/block.h"
#include "planner/bind/syntax.h"

namespace skep::binding {

/// Computes the window functions in the expressions: a Window node for each different partitioning and order.
void bindWindows(Block& block, const SyntaxList& expressions);

} // namespace skep::binding
