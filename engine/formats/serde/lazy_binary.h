#pragma once

#include "types/column.h"

// The cells of LazyBinaryColumnarSerDe. A cell with no bytes is NULL, and Hive has a mark for the empty
// STRING alone: an empty VARCHAR or BINARY becomes NULL.

namespace skep {

/// Strings stay views of the cells. Bytes that are no value of the type are a Damage.
Column decodeLazyBinary(std::span<const std::string_view> cells, const DataType& type);

void appendLazyBinary(std::string& out, Item value, const DataType& type);

} // namespace skep
