#pragma once

#include "types/column.h"

namespace skep {

/// Hive's order of two values of one type: negative, zero or positive. NULL comes first and NaN last.
int compareItems(Item a, Item b, const DataType& type);

/// Appends bytes whose order as unsigned characters is that of compareItems.
void appendOrderedBytes(std::string& out, Item item, const DataType& type);

} // namespace skep
