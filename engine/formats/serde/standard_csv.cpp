#include "formats/serde/csv.h"
#include "types/utf8.h"

#include <algorithm>

namespace skep {
namespace {

constexpr size_t npos = std::string_view::npos;

/// The quote that closes the one at `opening`, or npos.
size_t findClosingQuote(std::string_view text, size_t opening) {
    size_t at = text.find('"', opening + 1);
    while (at != npos && at + 1 < text.size() && text[at + 1] == '"')
        at = text.find('"', at + 2);
    return at;
}

/// `tail` is whatever stands between the closing quote and the separator.
std::string_view unquoted(std::string_view inside, std::string_view tail, Arena& arena) {
    if (tail.empty() && inside.find('"') == npos)
        return inside;
    char* const start = arena.allocate(inside.size() + tail.size());
    char* out = start;
    for (size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2 : 1)
        *out++ = inside[at];
    return {start, std::ranges::copy(tail, out).out};
}

class FieldArrayDecoder : public RecordDecoder {
public:
    explicit FieldArrayDecoder(const ReadRequest& request)
        : request_(request), separator_(csvSeparatorOf(request.format)) {}

    Batch decode(const Records& records, Misfits& /*misfits*/) override {
        Batch batch{.rows = records.texts.size()};
        for (const int index : request_.wanted)
            batch.columns.push_back(index == offsetColumn ? records.offsetsAsColumn() : arraysOf(records));
        return batch;
    }

private:
    ColumnPtr arraysOf(const Records& records) {
        Column column(request_.schema[0].type, records.texts.size());
        std::string_view* value = column.values<std::string_view>().data();
        Arena scratch;
        for (const std::string_view record : records.texts) {
            splitCsvRecord(record, separator_, fields_, scratch);
            for (const std::string_view field : fields_)
                packer_.add(field);
            *value++ = column.store(packer_.finish());
        }
        return share(std::move(column));
    }

    ReadRequest request_;
    char separator_;
    std::vector<std::string_view> fields_;
    Packer packer_;
};

} // namespace

size_t findCsvRecordEnd(std::string_view text, char separator) {
    for (size_t at = 0; at < text.size(); ++at) {
        if (static_cast<uint8_t>(text[at]) > '"')
            continue;
        if (text[at] == '\n' || text[at] == '\r')
            return at;
        if (text[at] != '"')
            continue;
        if (const std::string_view before = withoutTrailingSpaces(text.substr(0, at));
            before.empty() || before.back() == separator)
            at = std::min(findClosingQuote(text, at), text.size());
    }
    return npos;
}

void splitCsvRecord(std::string_view record, char separator, std::vector<std::string_view>& fields,
                    Arena& arena, Spaces spaces) {
    fields.clear();
    for (size_t end = 0; end != npos; record.remove_prefix(end + 1)) {
        const size_t start = std::min(record.find_first_not_of(' '), record.size());
        const size_t closing = record.substr(start).starts_with('"') ? findClosingQuote(record, start) : npos;
        end = record.find(separator, closing + 1);
        const std::string_view field = record.substr(0, end);
        if (closing != npos)
            fields.push_back(unquoted(field.substr(start + 1, closing - start - 1),
                                      withoutTrailingSpaces(field.substr(closing + 1)), arena));
        else
            fields.push_back(spaces == Spaces::Trim ? withoutTrailingSpaces(field.substr(start)) : field);
    }
}

std::unique_ptr<RecordDecoder> makeStandardCsvDecoder(const ReadRequest& request) {
    if (request.schema.size() == 1 && request.schema[0].type.kind() == TypeKind::Array)
        return std::make_unique<FieldArrayDecoder>(request);
    return makeSplitDecoder(
        request, [separator = csvSeparatorOf(request.format), all = std::vector<std::string_view>()](
                     std::string_view record, std::span<Item> fields, Arena& arena) mutable {
            splitCsvRecord(record, separator, all, arena);
            std::copy_n(all.begin(), std::min(all.size(), fields.size()), fields.begin());
        });
}

} // namespace skep
