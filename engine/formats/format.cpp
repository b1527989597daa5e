#include "formats/format.h"

#include "formats/codecs/charset.h"
#include "formats/columnar/columnar.h"
#include "formats/hadoop/rc_file.h"
#include "formats/hadoop/sequence_file.h"
#include "formats/layout.h"
#include "formats/serde/delimited_syntax.h"
#include "formats/text/text_file.h"
#include "formats/text/text_options.h"

namespace skep {
namespace {

bool isDelimited(SerDe serde) { return serde <= SerDe::MultiDelimited || serde == SerDe::ColumnarText; }

/// A table of LZO text names its codec by its output format.
const Codec* textCodec(const StorageFormat& format, std::string_view codec) {
    return requireCodec(format.inputFormat.ends_with("LzoTextInputFormat") ? "lzop" : codec);
}

} // namespace

void checkFormat(const StorageFormat& format, const Schema& schema) {
    if (layoutOf(format).container >= Container::Orc)
        checkedColumnarOptions(format, schema);
    else if (const TextOptions options(format); !options.encoding.empty())
        checkEncoding(options.encoding);
    makeReader(format, schema, {});
}

bool holdsOnlyStrings(const StorageFormat& format) { return layoutOf(format).serde == SerDe::OpenCsv; }

void checkFileFormat(const StorageFormat& format, const std::string& path) {
    try {
        if (const InputFile file(fileAt(path)); file.size() > 0)
            requireContainer(file, layoutOf(format).container);
    } catch (const Damage& damage) {
        throw semanticError("The file " + path + " does not match the table's format: " + damage.what() +
                            '.');
    }
}

std::unique_ptr<Reader> makeReader(const StorageFormat& format, const Schema& schema,
                                   const std::vector<int>& wanted, const std::vector<ColumnBounds>& bounds) {
    const Layout layout = layoutOf(format);
    if (isDelimited(layout.serde))
        DelimitedSyntax(format).checkNesting(schema);
    if (isDelimited(layout.serde) && layout.container != Container::Lines &&
        !TextOptions(format).encoding.empty())
        throw semanticError("The property 'serialization.encoding' is supported only for TEXTFILE.");
    const ReadRequest request{format, schema, wanted};
    switch (layout.container) {
    case Container::SequenceFile: return makeSequenceFileReader(request);
    case Container::RcFile: return makeRcFileReader(request);
    case Container::Orc:
    case Container::Parquet: return makeColumnarReader(request, bounds);
    default: return makeTextReader(request);
    }
}

std::unique_ptr<Writer> makeWriter(const StorageFormat& format, const Schema& schema, const std::string& path,
                                   std::string_view codec) {
    switch (layoutOf(format).container) {
    case Container::SequenceFile: return makeSequenceFileWriter(format, schema, path, requireCodec(codec));
    case Container::RcFile: return makeRcFileWriter(format, schema, path, requireCodec(codec));
    case Container::Orc:
    case Container::Parquet: return makeColumnarWriter(format, schema, path);
    default: return makeTextWriter(format, schema, path, textCodec(format, codec));
    }
}

std::string fileSuffix(const StorageFormat& format, std::string_view codec) {
    const Codec* used = layoutOf(format).container == Container::Lines ? textCodec(format, codec) : nullptr;
    return used ? std::string(used->suffix) : "";
}

} // namespace skep
