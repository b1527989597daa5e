#pragma once

#include "exec/run.h"

namespace skep::exec {

/// A shuffle's keys in terms of the tables' own columns, where EXPLAIN has only `_col0`.
std::vector<std::string> keyNames(const Run& run, const Operator& shuffle);

} // namespace skep::exec
