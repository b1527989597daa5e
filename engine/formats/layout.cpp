#include "formats/layout.h"

#include "formats/io/files.h"
#include "types/number_text.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <array>

namespace skep {
namespace {

template <class T>
struct Named {
    std::string_view name;
    T value;
};

// Packages differ between Hive's versions and vendors, so classes go by their last name.
constexpr auto inputFormats = std::to_array<Named<Container>>({
    {"TextInputFormat", Container::Lines},
    {"DeprecatedLzoTextInputFormat", Container::Lines},
    {"CsvInputFormat", Container::CsvRecords},
    {"JsonInputFormat", Container::JsonDocuments},
    {"SequenceFileInputFormat", Container::SequenceFile},
    {"RCFileInputFormat", Container::RcFile},
    {"OrcInputFormat", Container::Orc},
    {"MapredParquetInputFormat", Container::Parquet},
    {"DeprecatedParquetInputFormat", Container::Parquet},
});

constexpr auto serdes = std::to_array<Named<SerDe>>({
    {"LazySimpleSerDe", SerDe::Delimited},
    {"MetadataTypedColumnsetSerDe", SerDe::Delimited},
    {"DelimitedJSONSerDe", SerDe::DelimitedJson},
    {"MultiDelimitSerDe", SerDe::MultiDelimited},
    {"OpenCSVSerde", SerDe::OpenCsv},
    {"CSVSerde", SerDe::OpenCsv},
    {"StandardCsvSerDe", SerDe::StandardCsv},
    {"RegexSerDe", SerDe::Regex},
    {"JsonSerDe", SerDe::Json},
    {"ColumnarSerDe", SerDe::ColumnarText},
    {"LazyBinaryColumnarSerDe", SerDe::ColumnarBinary},
    {"OrcSerde", SerDe::Orc},
    {"ParquetHiveSerDe", SerDe::Parquet},
});

Error avroRefusal() {
    return semanticError(
        "Avro is not supported. Use ORC, PARQUET, RCFILE, SEQUENCEFILE, JSONFILE or TEXTFILE.");
}

template <class T>
T findClass(std::span<const Named<T>> classes, std::string_view className, std::string_view role) {
    const std::string_view name = className.substr(className.rfind('.') + 1);
    for (const Named<T>& known : classes)
        if (known.name == name)
            return known.value;
    if (name.starts_with("Avro"))
        throw avroRefusal();
    std::vector<std::string> names;
    for (const Named<T>& known : classes)
        names.emplace_back(known.name);
    throw semanticError(
        fmt::format("The {} {} is not supported.{}", role, className, didYouMean(name, names)));
}

std::string_view nameOf(Container container) {
    switch (container) {
    case Container::SequenceFile: return "a SequenceFile";
    case Container::RcFile: return "an RCFile";
    case Container::Orc: return "an ORC file";
    case Container::Parquet: return "a Parquet file";
    default: return "text";
    }
}

} // namespace

Layout layoutOf(const StorageFormat& format) {
    const SerDe serde = findClass<SerDe>(serdes, format.serde, "SerDe");
    const Container container = findClass<Container>(inputFormats, format.inputFormat, "input format");
    const bool columnar = serde == SerDe::ColumnarText || serde == SerDe::ColumnarBinary;
    // DDL that names only the input format has the default SerDe.
    if (container == Container::Orc && (serde == SerDe::Orc || serde == SerDe::Delimited))
        return {container, SerDe::Orc};
    if (container == Container::Parquet && (serde == SerDe::Parquet || serde == SerDe::Delimited))
        return {container, SerDe::Parquet};
    if (container == Container::RcFile && (columnar || serde == SerDe::Delimited))
        return {container, columnar ? serde : SerDe::ColumnarText};
    if (container <= Container::SequenceFile && serde <= SerDe::Json)
        return {container, serde};
    throw semanticError(
        fmt::format("The SerDe {} does not go with the input format {}.", format.serde, format.inputFormat));
}

StorageFormat namedFormat(std::string_view name) {
    const std::string io = "org.apache.hadoop.hive.ql.io.";
    const std::string serde2 = "org.apache.hadoop.hive.serde2.";
    const std::vector<Named<StorageFormat>> formats{
        {"TEXTFILE", {}},
        {"JSONFILE", {.serde = serde2 + "JsonSerDe"}},
        {"SEQUENCEFILE",
         {.inputFormat = "org.apache.hadoop.mapred.SequenceFileInputFormat",
          .outputFormat = io + "HiveSequenceFileOutputFormat"}},
        {"RCFILE",
         {serde2 + "columnar.LazyBinaryColumnarSerDe", io + "RCFileInputFormat", io + "RCFileOutputFormat"}},
        {"ORC", {io + "orc.OrcSerde", io + "orc.OrcInputFormat", io + "orc.OrcOutputFormat"}},
        {"PARQUET",
         {io + "parquet.serde.ParquetHiveSerDe", io + "parquet.MapredParquetInputFormat",
          io + "parquet.MapredParquetOutputFormat"}},
    };
    const std::string wanted = upperCase(name);
    std::vector<std::string> names;
    for (const auto& [known, format] : formats) {
        if (wanted == known || wanted == fmt::format("{}FILE", known))
            return format;
        names.emplace_back(known);
    }
    if (wanted.starts_with("AVRO"))
        throw avroRefusal();
    throw semanticError(
        fmt::format("Unrecognized file format in STORED AS: {}.{}", name, didYouMean(wanted, names)));
}

Container containerOf(const InputFile& file) {
    const std::string head = file.bytesAt(0, std::min<uint64_t>(file.size(), 64));
    const auto tail = [&] { return file.bytesAt(file.size() - 4, 4); };
    if (head.starts_with("Obj\1") && head.find("avro.") != std::string::npos)
        throw Damage("it is an Avro file, and Avro is not supported");
    if (head.starts_with("SEQ\6"))
        return head.find("RCFile$KeyBuffer") == std::string::npos ? Container::SequenceFile
                                                                  : Container::RcFile;
    if (head.size() > 4 && head.starts_with("RCF\1") && (head[4] == 0 || head[4] == 1) &&
        head.find('\0') != std::string::npos)
        return Container::RcFile;
    if (head.starts_with("PAR1") && (tail() == "PAR1" || head.starts_with("PAR1\x15")))
        return Container::Parquet;
    if (head.size() > 4 && head.starts_with("ORC") && tail().starts_with("ORC"))
        return Container::Orc;
    return Container::Lines;
}

void requireContainer(const InputFile& file, Container expected) {
    const Container found = containerOf(file);
    if (nameOf(found) == nameOf(expected))
        return;
    throw Damage(found == Container::Lines
                     ? fmt::format("it is not {}, or is damaged", nameOf(expected))
                     : fmt::format("it is {}, not {}", nameOf(found), nameOf(expected)));
}

std::optional<std::string> propertyOf(const StorageFormat& format, std::string_view name) {
    const auto found = format.properties.find(name);
    return found == format.properties.end() ? std::nullopt : std::optional(found->second);
}

bool flagOf(const StorageFormat& format, std::string_view name) {
    return equalsIgnoringCase(propertyOf(format, name).value_or(""), "true");
}

uint64_t countOf(const StorageFormat& format, std::string_view name, uint64_t otherwise) {
    const std::optional<std::string> text = propertyOf(format, name);
    if (!text)
        return otherwise;
    const int64_t count = parseInteger(*text).value_or(-1);
    if (count < 0)
        throw semanticError(fmt::format("The property '{}' must be a whole number, not '{}'.", name, *text));
    return count;
}

} // namespace skep
