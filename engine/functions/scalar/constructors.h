#pragma once

#include "functions/bound.h"

namespace skep {

/// A field of a struct that may be NULL.
Item memberOf(Item structure, size_t index);

/// A name that the struct lacks is a semantic Error.
size_t fieldIndex(const DataType& structure, std::string_view name);

/// `value.name` for a value of this type: a struct, or an array of structs.
BoundFunction bindField(const DataType& type, std::string_view name);

/// Packs keys and values, given in turn, into a map. A repeated key keeps its first place and its last value.
std::string_view packMap(Packer& packer, std::vector<Item>& keysAndValues);

} // namespace skep
