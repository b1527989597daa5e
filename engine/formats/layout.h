#pragma once

#include "formats/format.h"

// What the class names and properties of a StorageFormat stand for.

namespace skep {

class InputFile;

/// How a file holds its records.
enum class Container { Lines, CsvRecords, JsonDocuments, SequenceFile, RcFile, Orc, Parquet };

/// How a record holds its values.
enum class SerDe {
    Delimited,
    DelimitedJson, // for scripts: nested values are written as JSON
    MultiDelimited,
    OpenCsv,
    StandardCsv,
    Regex,
    Json,
    ColumnarText,
    ColumnarBinary,
    Orc,
    Parquet,
};

struct Layout {
    Container container;
    SerDe serde;
};

// Files that are not a table's: CSV as RFC 4180 has it, and JSON objects that may span lines.
constexpr const char* csvInputFormat = "skep.CsvInputFormat";
constexpr const char* standardCsvSerDe = "skep.StandardCsvSerDe";
constexpr const char* jsonInputFormat = "skep.JsonInputFormat";

/// Refuses classes that are unknown, or do not go together.
Layout layoutOf(const StorageFormat& format);

/// Throws a Damage if the file's own marks say that it is something else. All text counts as Lines.
void requireContainer(const InputFile& file, Container expected);

/// What a file's own marks say that it is. Avro is a Damage.
Container containerOf(const InputFile& file);

std::optional<std::string> propertyOf(const StorageFormat& format, std::string_view name);
bool flagOf(const StorageFormat& format, std::string_view name);

/// A whole number that is not negative; anything else is an Error.
uint64_t countOf(const StorageFormat& format, std::string_view name, uint64_t otherwise = 0);

} // namespace skep
