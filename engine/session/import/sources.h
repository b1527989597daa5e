#pragma once

#include "session/import/import.h"

namespace skep {

struct ImportSource {
    DataFile file;
    std::optional<StorageFormat> format; // of JSON, ORC or Parquet; none for delimited text

    /// Its folders as names and values: `ds=2013-07-21` has both, and others are `dir0`, `dir1`...
    std::vector<std::pair<std::string, std::string>> folders;

    /// Nothing for Hive's default partition, or if it is in no such folder.
    std::optional<std::string> folderValue(std::string_view name) const;
};

/// The files that are not empty. None, or a mix of formats, is an Error.
std::vector<ImportSource> listImportSources(const std::string& path, const ImportOptions& options);

} // namespace skep
