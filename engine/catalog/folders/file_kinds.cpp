#include "catalog/folders/file_kinds.h"

#include "formats/codecs/codec.h"
#include "formats/columnar/columnar.h"
#include "formats/evolution.h"
#include "formats/serde/json_schema.h"
#include "formats/text/headed_csv.h"
#include "types/decimal.h"
#include "types/spelling.h"

#include <algorithm>

namespace skep {
namespace {

Schema merged(Schema a, const Schema& b);

DataType merged(const DataType& a, const DataType& b) {
    if (a == b || b.kind() == TypeKind::Void)
        return a;
    if (a.kind() == TypeKind::Void)
        return b;
    if (a.isIntegral() && b.isIntegral())
        return std::max(a.kind(), b.kind());
    if (a.kind() != b.kind())
        return a.isNumeric() && b.isNumeric() ? TypeKind::Double : TypeKind::String;
    switch (a.kind()) {
    case TypeKind::Decimal: return DataType::decimal(maxDecimalDigits, std::max(a.scale(), b.scale()));
    case TypeKind::Array: return DataType::array(merged(a.child(0), b.child(0)));
    case TypeKind::Map: return DataType::map(merged(a.child(0), b.child(0)), merged(a.child(1), b.child(1)));
    case TypeKind::Struct: return DataType::structure(merged(a.children(), b.children()));
    default: return TypeKind::String;
    }
}

Schema merged(Schema a, const Schema& b) {
    const std::vector<int> places = matchByName(a, b);
    for (size_t i = 0; i < b.size(); ++i) {
        if (places[i] < 0)
            a.push_back(b[i]);
        else
            a[places[i]].type = merged(a[places[i]].type, b[i].type);
    }
    return a;
}

Schema settled(Schema fields);

/// What was never seen to hold a value is a STRING.
DataType settled(const DataType& type) {
    switch (type.kind()) {
    case TypeKind::Void: return TypeKind::String;
    case TypeKind::Array: return DataType::array(settled(type.child(0)));
    case TypeKind::Map: return DataType::map(type.child(0), settled(type.child(1)));
    case TypeKind::Struct:
        return type.children().empty() ? TypeKind::String : DataType::structure(settled(type.children()));
    default: return type;
    }
}

Schema settled(Schema fields) {
    for (Field& field : fields)
        field = {lowerCase(field.name), settled(field.type)};
    return fields;
}

Schema schemaOfFile(const StorageFormat& format, const DataFile& file, uint64_t bytes) {
    const Container container = layoutOf(format).container;
    if (container == Container::JsonDocuments)
        return inferJsonSchema(format, file, bytes);
    if (container != Container::CsvRecords)
        return storedSchema(file, container);
    return flagOf(format, csvHeaderProperty) ? csvHeaderOf(format, file)
                                             : Schema{{"columns", DataType::array(TypeKind::String)}};
}

} // namespace

std::string suffixOf(std::string_view path) {
    if (const Codec* codec = codecOfFile(path))
        path.remove_suffix(codec->suffix.size());
    const size_t dot = path.find_last_of("./");
    return dot == std::string_view::npos || path[dot] == '/' ? "" : lowerCase(path.substr(dot + 1));
}

StorageFormat csvFormat(char separator) {
    return {.serde = standardCsvSerDe,
            .inputFormat = csvInputFormat,
            .properties = {{"separatorChar", {separator}}}};
}

std::optional<StorageFormat> formatOfFile(const DataFile& file) {
    std::string suffix = suffixOf(file.path);
    if (suffix == "json" || suffix == "jsonl" || suffix == "ndjson")
        return StorageFormat{.serde = namedFormat("JSONFILE").serde, .inputFormat = jsonInputFormat};
    if (suffix == "parquet" || suffix == "orc")
        return namedFormat(suffix);
    const bool headed = suffix.ends_with('h');
    suffix.resize(suffix.size() - headed);
    if (suffix == "csv" || suffix == "tsv" || suffix == "psv" || suffix == "tbl") {
        StorageFormat format = csvFormat(suffix == "csv" ? ',' : suffix == "tsv" ? '\t' : '|');
        if (headed)
            format.properties[csvHeaderProperty] = "true";
        return format;
    }
    Container container = Container::Lines;
    readingFile(file, [&](const InputFile& input) { container = containerOf(input); });
    if (container != Container::Orc && container != Container::Parquet)
        return std::nullopt;
    return namedFormat(container == Container::Orc ? "ORC" : "PARQUET");
}

bool isSameKind(const StorageFormat& a, const StorageFormat& b) {
    return a.inputFormat == b.inputFormat && flagOf(a, csvHeaderProperty) == flagOf(b, csvHeaderProperty);
}

void SchemaMerger::add(const StorageFormat& format, const DataFile& file, uint64_t bytes) {
    merged_ = merged(merged_, schemaOfFile(format, file, bytes));
}

Schema SchemaMerger::schema() const { return settled(merged_); }

} // namespace skep
