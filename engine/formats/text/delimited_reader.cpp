#include "formats/text/delimited_reader.h"

#include "types/text_form.h"

#include <algorithm>

namespace skep {

DelimitedReader::DelimitedReader(const StorageFormat& format, Schema schema, std::vector<int> wanted)
    : schema_(std::move(schema)), wanted_(std::move(wanted)) {
    if (const auto found = format.properties.find("field.delim"); found != format.properties.end())
        delimiter_ = found->second[0];
    if (const auto found = format.properties.find("serialization.null.format");
        found != format.properties.end())
        nullText_ = found->second;
}

bool DelimitedReader::canSplit(const DataFile& /*file*/) const { return true; }

void DelimitedReader::read(const DataFile& file, ByteRange range, const Consumer& consume) {
    source_.read(file, range, [&](const LineBlock& block) {
        index_.build(block, delimiter_);
        const Lines all = index_.lines();
        const size_t batches = (all.size() + batchRows - 1) / batchRows;
        for (size_t i = 0; i < batches; ++i) {
            const size_t first = all.size() * i / batches;
            const Lines lines = all.subspan(first, all.size() * (i + 1) / batches - first);
            Batch batch{.rows = lines.size()};
            for (const int index : wanted_)
                batch.columns.push_back(share(index == offsetColumn ? readOffsets(block, lines)
                                                                    : readColumn(file, block, lines, index)));
            if (!consume(batch))
                return false;
        }
        return true;
    });
}

Column DelimitedReader::readColumn(const DataFile& file, const LineBlock& block, Lines lines, int index) {
    Column column(schema_[index].type, lines.size());
    if (column.type().storage() == Storage::Bytes)
        column.borrow(block.memory);
    if (column.type().kind() == TypeKind::String) {
        findFields(block, lines, index, column.values<std::string_view>(), column);
        return column;
    }
    fields_.resize(lines.size());
    findFields(block, lines, index, fields_, column);
    const std::vector<uint32_t> misfits = parseFields(fields_, column);
    if (!misfits.empty() && misfits_.count == 0)
        misfits_ = {0, file.path, offsetOf(block, lines[misfits[0]]), schema_[index].name,
                    std::string(fields_[misfits[0]])};
    misfits_.count += misfits.size();
    return column;
}

Column DelimitedReader::readOffsets(const LineBlock& block, Lines lines) const {
    Column column(TypeKind::BigInt, lines.size());
    std::ranges::transform(lines, column.values<int64_t>().begin(),
                           [&](FieldIndex::Line line) { return offsetOf(block, line); });
    return column;
}

void DelimitedReader::findFields(const LineBlock& block, Lines lines, uint32_t index,
                                 std::span<std::string_view> fields, Column& column) {
    // NULLs fall at random, so the loop compares a field's first eight bytes instead of branching.
    uint64_t nullStart = 0;
    const size_t compared = nullText_.copy(reinterpret_cast<char*>(&nullStart), sizeof nullStart);
    const uint64_t mask = compared == sizeof mask ? UINT64_MAX : (uint64_t{1} << 8 * compared) - 1;
    const size_t nullSize = nullText_.size();

    nulls_.resize(lines.size());
    uint8_t* const nulls = nulls_.data();
    const int32_t* const ends = index_.ends();
    const char* const text = block.text.data();
    uint8_t anyNull = 0;
    for (size_t row = 0; row < lines.size(); ++row) {
        const uint32_t at = std::min(lines[row].first + index, lines[row].last);
        const char* start = text + ends[at - 1] + 1;
        const size_t size = text + ends[at] - start;
        bool null = (size == nullSize) & ((fromBytes<uint64_t>({start, 8}) & mask) == nullStart);
        if (nullSize > sizeof mask) [[unlikely]]
            null = std::string_view(start, size) == nullText_;
        null |= at != lines[row].first + index;
        fields[row] = {start, size};
        nulls[row] = null;
        anyNull |= null;
    }
    if (anyNull)
        std::ranges::copy(nulls_, column.writableNulls().begin());
}

uint64_t DelimitedReader::offsetOf(const LineBlock& block, FieldIndex::Line line) const {
    return block.offset + index_.ends()[line.first - 1] + 1;
}

} // namespace skep
