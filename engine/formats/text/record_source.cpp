#include "formats/text/record_source.h"

#include "formats/serde/csv.h"

#include <fmt/core.h>

#include <utility>

namespace skep {
namespace {

constexpr size_t npos = std::string_view::npos;

// A file of JSON is objects, one after another or in an array.
constexpr std::string_view betweenObjects = " \t\r\n,[]";

/// Just past the object that the text starts with, or npos. Anything else runs to its line's end, for the
/// SerDe to refuse.
size_t findObjectEnd(std::string_view text) {
    if (text[0] != '{')
        return text.find_first_of("\r\n");
    size_t depth = 0;
    bool inString = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\')
            ++at;
        else if (text[at] == '"')
            inString = !inString;
        else if (!inString && text[at] == '{')
            ++depth;
        else if (!inString && text[at] == '}' && --depth == 0)
            return at + 1;
    }
    return npos;
}

} // namespace

RecordSource::RecordSource(const StorageFormat& format)
    : container_(layoutOf(format).container), separator_(csvSeparatorOf(format)), lines_(format) {}

void RecordSource::read(const InputFile& file, ByteRange range, const Consumer& consume) try {
    records_ = {.file = file.path()};
    unfinished_.clear();
    sizeLastTried_ = 0;
    bool wanted = true;
    lines_.read(file, range, [&](const LineBlock& block) {
        return wanted =
                   container_ == Container::Lines ? readLines(block, consume) : readSpanning(block, consume);
    });
    if (wanted && cutUnfinished(consume) && !unfinished_.empty())
        throw Damage(fmt::format("the {} in line {} is never closed",
                                 container_ == Container::CsvRecords ? "quote of the record" : "JSON object",
                                 lines_.lineNumberAt(file, unfinishedOffset_)));
} catch (const BadRecord& bad) {
    throw Damage(fmt::format("in line {}, {}", lines_.lineNumberAt(file, bad.offset), bad.what()));
}

bool RecordSource::readLines(const LineBlock& block, const Consumer& consume) {
    index_.build(block, '\n');
    records_.memory = block.memory;
    for (const FieldIndex::Line line : index_.lines()) {
        const size_t start = index_.startOf(line);
        if (!add(block.text.substr(start, index_.ends()[line.last] - start), block.offset + start, consume))
            return false;
    }
    return flush(consume);
}

bool RecordSource::readSpanning(const LineBlock& block, const Consumer& consume) {
    if (unfinished_.empty())
        unfinishedOffset_ = block.offset;
    unfinished_ += block.text;
    if (unfinished_.size() > maxRecordSize)
        throw Damage("a record is longer than the limit of 1 GB, or is never closed");
    // Waiting until a long record has doubled keeps the time linear.
    return unfinished_.size() < 2 * sizeLastTried_ || cutUnfinished(consume);
}

bool RecordSource::cutUnfinished(const Consumer& consume) {
    const bool isCsv = container_ == Container::CsvRecords;
    const auto memory = std::make_shared<const std::string>(std::exchange(unfinished_, {}));
    records_.memory = memory;
    const std::string_view text = *memory;
    size_t start = 0;
    while ((start = text.find_first_not_of(isCsv ? "\r\n" : betweenObjects, start)) != npos) {
        const size_t size =
            isCsv ? findCsvRecordEnd(text.substr(start), separator_) : findObjectEnd(text.substr(start));
        if (size == npos) {
            unfinished_ = text.substr(start);
            unfinishedOffset_ += start;
            break;
        }
        if (!add(text.substr(start, size), unfinishedOffset_ + start, consume))
            return false;
        start += size;
    }
    sizeLastTried_ = unfinished_.size();
    return flush(consume);
}

bool RecordSource::add(std::string_view text, uint64_t offset, const Consumer& consume) {
    if (records_.texts.size() == batchRows) {
        if (!consume(records_))
            return false;
        records_.clear();
    }
    records_.add(text, offset);
    return true;
}

bool RecordSource::flush(const Consumer& consume) {
    const bool wanted = records_.texts.empty() || consume(records_);
    records_.clear();
    records_.memory.reset();
    return wanted;
}

} // namespace skep
