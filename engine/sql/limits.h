#pragma once

namespace skep::sql {

/// Deeper nesting of expressions, subqueries or types is refused, so that no later phase runs out of stack.
constexpr int maxNesting = 500;

} // namespace skep::sql
