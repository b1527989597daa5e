#pragma once

#include "functions/bound.h"

namespace skep {

/// `value.name` for a value of this type: a struct, or an array of structs.
BoundFunction bindField(const DataType& type, std::string_view name);

/// Packs keys and values, given in turn, into a map. A repeated key keeps its first place and its last value.
std::string_view packMap(Packer& packer, std::vector<Item>& keysAndValues);

} // namespace skep
