#pragma once

#include "types/column.h"

#include <set>

// A file may be older than its table's columns, or come from another program.

namespace skep {

/// For each of the wanted fields, the stored one of the same name in any case, or -1.
std::vector<int> matchByName(const Schema& stored, const Schema& wanted);

/// The name, or else the first of `name_2`, `name_3`... that is not taken, which it then is.
std::string unusedName(const std::string& name, std::set<std::string>& taken);

/// The values as another type; those that do not fit become NULL. Structs' fields go by name. Types that
/// cannot be converted are an Error.
ColumnPtr evolved(const ColumnPtr& column, const DataType& type);

} // namespace skep
