#include "formats/serde/serde.h"

#include "formats/layout.h"
#include "formats/serde/csv.h"
#include "formats/serde/delimited_encoder.h"
#include "formats/serde/json.h"
#include "formats/serde/split_decoder.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {

ColumnPtr Records::offsetsAsColumn() const {
    Column column(TypeKind::BigInt, offsets.size());
    std::ranges::copy(offsets, column.values<int64_t>().begin());
    return share(std::move(column));
}

void RecordEncoder::appendLines(std::string& out, const Batch& batch) {
    for (size_t row = 0; row < batch.rows; ++row) {
        append(out, batch, row);
        out += '\n';
    }
}

std::unique_ptr<RecordDecoder> makeDecoder(const ReadRequest& request) {
    switch (layoutOf(request.format).serde) {
    case SerDe::OpenCsv: return makeSplitDecoder(request, makeOpenCsvSplitter(request.format));
    case SerDe::StandardCsv: return makeStandardCsvDecoder(request);
    case SerDe::Regex: return makeSplitDecoder(request, makeRegexSplitter(request.format, request.schema));
    case SerDe::Json: return makeJsonDecoder(request);
    default: return makeSplitDecoder(request, makeDelimitedSplitter(request.format, request.schema));
    }
}

std::unique_ptr<RecordEncoder> makeEncoder(const StorageFormat& format, const Schema& schema,
                                           Destination destination) {
    switch (layoutOf(format).serde) {
    case SerDe::Delimited:
    case SerDe::DelimitedJson:
    case SerDe::MultiDelimited: return std::make_unique<DelimitedEncoder>(format, schema, destination);
    case SerDe::OpenCsv: return makeOpenCsvEncoder(format, schema, destination);
    case SerDe::Json: return makeJsonEncoder(format, schema);
    default:
        throw semanticError(
            fmt::format("The SerDe {} can only read. Write to a table of another format.", format.serde));
    }
}

} // namespace skep
