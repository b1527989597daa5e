#include "session/import/sources.h"

#include "catalog/disk/data_files.h"
#include "catalog/disk/disk.h"
#include "catalog/folders/file_kinds.h"
#include "catalog/folders/folder_table.h"
#include "catalog/partition_name.h"
#include "formats/layout.h"
#include "session/import/sheet.h"

#include <fmt/core.h>

namespace skep {
namespace {

std::optional<StorageFormat> typedFormatOf(const DataFile& file, const ImportOptions& options) {
    if (const std::string suffix = suffixOf(file.path);
        suffix == "xlsx" || suffix == "xls" || suffix == "ods")
        throw semanticError(
            fmt::format("{} is a workbook. Save its sheet as CSV, and import that.", file.path));
    std::optional<StorageFormat> format = formatOfFile(file);
    if (!format || layoutOf(*format).container == Container::CsvRecords)
        return std::nullopt;
    if (layoutOf(*format).container == Container::JsonDocuments)
        format->properties["serialization.encoding"] = options.encoding;
    return format;
}

std::pair<std::string, std::string> nameAndValue(const std::string& folder, size_t level) {
    const size_t equals = folder.find('=');
    const std::string name =
        equals == std::string::npos ? "" : columnNameOf(unescapePathName(folder.substr(0, equals)));
    if (name.empty())
        return {fmt::format("dir{}", level), folder};
    return {name, unescapePathName(folder.substr(equals + 1))};
}

} // namespace

std::optional<std::string> ImportSource::folderValue(std::string_view name) const {
    for (const auto& [known, value] : folders)
        if (known == name && !value.empty() && value != "__HIVE_DEFAULT_PARTITION__")
            return value;
    return std::nullopt;
}

std::vector<ImportSource> listImportSources(const std::string& path, const ImportOptions& options) {
    if (!disk::status(path))
        throw semanticError(fmt::format("There is no file or folder {}.", path));
    std::vector<ImportSource> sources;
    for (const DataFile& file : listDataFiles(path)) {
        if (file.size == 0)
            continue;
        ImportSource& source = sources.emplace_back(ImportSource{file, typedFormatOf(file, options)});
        if (source.format != sources[0].format)
            throw semanticError(
                fmt::format("{} and {} are of different formats, so they cannot make one table.",
                            sources[0].file.path, file.path));
        for (const std::string& folder : foldersAbove(file, path))
            source.folders.push_back(nameAndValue(folder, source.folders.size()));
    }
    if (sources.empty())
        throw semanticError(fmt::format("{} is empty, so there is nothing to import.", path));
    return sources;
}

} // namespace skep
