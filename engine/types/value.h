#pragma once

#include "types/data_type.h"

#include <string>
#include <variant>

namespace skep {

/// One value in the form of its type's Storage; the type travels beside it. A default Value is NULL.
/// For literals and partition values: rows travel in columns.
using Value = std::variant<std::monostate, int64_t, double, Int128, std::string>;

inline bool isNull(const Value& value) { return value.index() == 0; }

} // namespace skep
