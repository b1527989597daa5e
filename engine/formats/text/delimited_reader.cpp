#include "formats/text/delimited_reader.h"

#include <algorithm>

namespace skep {

DelimitedReader::DelimitedReader(const ReadRequest& request)
    : FileReader(request.format),
      schema_(request.schema),
      wanted_(request.wanted),
      parser_(request.format),
      source_(request.format) {}

bool DelimitedReader::canSplit(const DataFile& file) const { return source_.canSplit(file.path); }

void DelimitedReader::readFile(const InputFile& file, ByteRange range, const Consumer& consume) {
    source_.read(file, range, [&](const LineBlock& block) {
        index_.build(block, parser_.syntax().separators[0]);
        if (const std::optional<char> escape = parser_.syntax().escape)
            index_.dropEscaped(block, *escape);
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

Column DelimitedReader::readColumn(const InputFile& file, const LineBlock& block, Lines lines, int index) {
    Column column(schema_[index].type, lines.size());
    if (column.type().storage() == Storage::Bytes)
        column.borrow(block.memory);
    if (column.type().kind() == TypeKind::String && !parser_.syntax().escape) {
        findFields(block, lines, index, column.values<std::string_view>(), column);
        return column;
    }
    fields_.resize(lines.size());
    findFields(block, lines, index, fields_, column);
    if (const MisfitRows rows = parser_.parse(fields_, column); !rows.empty())
        addMisfits(misfits_, rows.size(),
                   {file.path(), offsetOf(block, lines[rows[0]]), schema_[index].name, fields_[rows[0]]});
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
    const std::string_view nullText = parser_.syntax().nullText;
    uint64_t nullStart = 0;
    const size_t compared = nullText.copy(reinterpret_cast<char*>(&nullStart), sizeof nullStart);
    const uint64_t mask = compared == sizeof mask ? UINT64_MAX : (uint64_t{1} << 8 * compared) - 1;
    const size_t nullSize = nullText.size();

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
            null = std::string_view(start, size) == nullText;
        null |= at != lines[row].first + index;
        fields[row] = {start, size};
        nulls[row] = null;
        anyNull |= null;
    }
    if (anyNull)
        std::ranges::copy(nulls_, column.writableNulls().begin());
}

uint64_t DelimitedReader::offsetOf(const LineBlock& block, FieldIndex::Line line) const {
    return block.offset + index_.startOf(line);
}

} // namespace skep
