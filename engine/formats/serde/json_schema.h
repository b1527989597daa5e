#pragma once

#include "formats/format.h"

namespace skep {

/// The columns that hold the objects in about the first `bytes` of a file of JSON. What was only ever null
/// is VOID, and a member whose values are of several kinds is a STRING.
Schema inferJsonSchema(const StorageFormat& format, const DataFile& file, uint64_t bytes);

} // namespace skep
