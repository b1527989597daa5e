#pragma once

#include "types/packed.h"
#include "types/value.h"

namespace skep {

/// The bytes of a value, which must outlive them.
Item itemOf(const Value& value);

/// The type of an item of a nested value of the given type.
const DataType& itemType(const DataType& type, Packed items, size_t index);

} // namespace skep
