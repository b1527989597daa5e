#pragma once

#include "formats/format.h"

// Files that belong to no table tell their format by their suffix, and their columns by what they hold.

namespace skep {

/// In lower case, without its dot, and before the suffix of any codec: `csv` for `a.CSV.gz`.
std::string suffixOf(std::string_view path);

/// By its suffix, or for ORC and Parquet by its own marks. Nothing if neither tells.
std::optional<StorageFormat> formatOfFile(const DataFile& file);

StorageFormat csvFormat(char separator);

/// Whether one table can hold files of both formats.
bool isSameKind(const StorageFormat& a, const StorageFormat& b);

/// Finds the columns that hold the rows of all the files that it is shown.
class SchemaMerger {
public:
    /// Looks at about `bytes` of a file that does not state its columns.
    void add(const StorageFormat& format, const DataFile& file, uint64_t bytes);

    /// Names are in lower case.
    Schema schema() const;

private:
    Schema merged_;
};

} // namespace skep
