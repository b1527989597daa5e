#include "formats/serde/split_decoder.h"

#include "formats/layout.h"
#include "formats/serde/field_parser.h"
#include "types/regex.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {
namespace {

class SplitDecoder : public RecordDecoder {
public:
    SplitDecoder(const ReadRequest& request, Splitter splitter)
        : request_(request),
          split_(std::move(splitter)),
          parser_(request.format),
          texts_(request.wanted.size()) {
        for (const int index : request.wanted)
            fields_.resize(std::max<size_t>(fields_.size(), index + 1));
    }

    Batch decode(const Records& records, Misfits& misfits) override {
        const auto arena = std::make_shared<Arena>();
        std::vector<Column> columns = split(records, *arena);
        Batch batch{.rows = records.texts.size()};
        for (size_t i = 0; i < columns.size(); ++i) {
            if (request_.wanted[i] == offsetColumn) {
                batch.columns.push_back(records.offsetsAsColumn());
                continue;
            }
            if (columns[i].type().storage() == Storage::Bytes) {
                columns[i].borrow(records.memory);
                columns[i].borrow(arena);
            }
            if (const MisfitRows rows = parser_.parse(texts_[i], columns[i]); !rows.empty())
                addMisfits(misfits, rows.size(),
                           {records.file, records.offsets[rows[0]], request_.schema[request_.wanted[i]].name,
                            texts_[i][rows[0]]});
            batch.columns.push_back(share(std::move(columns[i])));
        }
        return batch;
    }

private:
    /// Fills `texts_`, and returns columns that hold only their NULLs.
    std::vector<Column> split(const Records& records, Arena& arena) {
        const std::vector<int>& wanted = request_.wanted;
        std::vector<Column> columns;
        for (size_t i = 0; i < wanted.size(); ++i) {
            columns.emplace_back(wanted[i] == offsetColumn ? DataType() : request_.schema[wanted[i]].type,
                                 records.texts.size());
            texts_[i].assign(records.texts.size(), {});
        }
        for (size_t row = 0; row < records.texts.size() && !fields_.empty(); ++row) {
            std::ranges::fill(fields_, std::nullopt);
            split_(records.texts[row], fields_, arena);
            for (size_t i = 0; i < wanted.size(); ++i) {
                if (wanted[i] != offsetColumn && fields_[wanted[i]])
                    texts_[i][row] = *fields_[wanted[i]];
                else
                    columns[i].setNull(row);
            }
        }
        return columns;
    }

    ReadRequest request_;
    Splitter split_;
    FieldParser parser_;
    std::vector<Item> fields_;                         // of one record, up to the last that is wanted
    std::vector<std::vector<std::string_view>> texts_; // for each wanted column
};

/// RegexSerDe reads as Java does: any word but `true` is false, and a whole number has no fraction to drop.
Item asJavaReads(Item group, const DataType& type) {
    if (group && type.kind() == TypeKind::Boolean && !equalsIgnoringCase(*group, "true"))
        return "false";
    return group && type.isIntegral() && group->find('.') != std::string_view::npos ? std::nullopt : group;
}

} // namespace

std::unique_ptr<RecordDecoder> makeSplitDecoder(const ReadRequest& request, Splitter splitter) {
    return std::make_unique<SplitDecoder>(request, std::move(splitter));
}

Splitter makeDelimitedSplitter(const StorageFormat& format, const Schema& schema) {
    const DelimitedSyntax syntax(format);
    const size_t takesRest = syntax.lastTakesRest ? schema.size() - 1 : SIZE_MAX;
    return [syntax, takesRest](std::string_view record, std::span<Item> fields, Arena& /*arena*/) {
        const std::string& separator = syntax.longSeparator;
        for (size_t i = 0; i < fields.size(); ++i) {
            const size_t end = i == takesRest      ? std::string_view::npos
                               : separator.empty() ? syntax.find(record, 0)
                                                   : record.find(separator);
            if (const std::string_view field = record.substr(0, end); field != syntax.nullText)
                fields[i] = field;
            if (end == std::string_view::npos)
                return;
            record.remove_prefix(end + std::max<size_t>(separator.size(), 1));
        }
    };
}

Splitter makeRegexSplitter(const StorageFormat& format, const Schema& schema) {
    const std::optional<std::string> pattern = propertyOf(format, "input.regex");
    if (!pattern)
        throw semanticError("RegexSerDe needs the SerDe property 'input.regex'.");
    Regex regex("(?s)" + *pattern, Regex::Extent::WholeText, flagOf(format, "input.regex.case.insensitive"));
    if (regex.groupCount() != schema.size())
        throw semanticError(fmt::format(
            "The input.regex has {} groups, and the table has {} columns. RegexSerDe needs a group for each.",
            regex.groupCount(), schema.size()));
    for (const Field& column : schema)
        if (column.type.isNested())
            throw semanticError(fmt::format("RegexSerDe cannot read the column {} of type {}.", column.name,
                                            column.type.name()));
    return [regex, schema](std::string_view record, std::span<Item> fields, Arena& /*arena*/) mutable {
        if (regex.find(record))
            for (size_t i = 0; i < fields.size(); ++i)
                fields[i] = asJavaReads(regex.group(i + 1), schema[i].type);
    };
}

} // namespace skep
