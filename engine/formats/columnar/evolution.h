#pragma once

#include "types/column.h"

// A file may be older than its table's columns, or come from another program.

namespace skep {

/// For each of the wanted fields, the stored one of the same name in any case, or -1.
std::vector<int> matchByName(const Schema& stored, const Schema& wanted);

/// The values as another type; those that do not fit become NULL. Structs' fields go by name. Types that
/// cannot be converted are an Error.
ColumnPtr evolved(const ColumnPtr& column, const DataType& type);

} // namespace skep
