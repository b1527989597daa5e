#pragma once

#include "formats/file_reader.h"

// CSV whose first record names its columns, which may differ from file to file.

namespace skep {

/// The property that says so.
constexpr const char* csvHeaderProperty = "skep.csv.header";

/// The columns of one file, all STRING. Their names are in lower case, and differ.
Schema csvHeaderOf(const StorageFormat& format, const DataFile& file);

/// A column that a file lacks is NULL.
std::unique_ptr<Reader> makeHeadedCsvReader(const ReadRequest& request);

} // namespace skep
