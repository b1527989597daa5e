#include "formats/layout.h"
#include "formats/serde/csv.h"
#include "types/text_form.h"
#include "types/utf8.h"

#include <fmt/core.h>

namespace skep {
namespace {

char characterOf(const StorageFormat& format, std::string_view name, char otherwise) {
    const std::string value = propertyOf(format, name).value_or("");
    if (value.empty())
        return otherwise;
    if (!isAscii(value.substr(0, 1)))
        throw semanticError(
            fmt::format("The SerDe property '{}' must be an ASCII character, not '{}'.", name, value));
    return value[0];
}

struct OpenCsvSyntax {
    explicit OpenCsvSyntax(const StorageFormat& format)
        : separator(csvSeparatorOf(format)),
          quote(characterOf(format, "quoteChar", '"')),
          escape(characterOf(format, "escapeChar", '"')),
          quoteEscape(escape) {
        if (escape == '"') { // Hive takes that to mean its library's defaults
            escape = '\\';
            quoteEscape = quote;
        }
        if (separator == quote || separator == escape || (quote == escape && quote != '\0'))
            throw semanticError(
                "The separatorChar, quoteChar and escapeChar of OpenCSVSerde must all differ.");
    }

    char separator;
    char quote;
    char escape;
    char quoteEscape; // what is written before a quote
};

class OpenCsvSplitter {
public:
    explicit OpenCsvSplitter(const StorageFormat& format) : syntax_(format) {}

    void operator()(std::string_view record, std::span<Item> fields, Arena& arena) {
        size_t at = 0;
        for (size_t i = 0; i < fields.size() && at <= record.size() && !record.empty(); ++i, ++at)
            fields[i] = takeField(record, at, arena);
    }

private:
    /// Leaves `at` on the separator after the field.
    Item takeField(std::string_view record, size_t& at, Arena& arena) {
        const bool quoted = at < record.size() && record[at] == syntax_.quote;
        // Nearly every field is bare, or in one pair of quotes, with no escape inside.
        const char stop = quoted ? syntax_.quote : syntax_.separator;
        size_t end = at + quoted;
        while (end < record.size() && record[end] != stop && record[end] != syntax_.quote &&
               record[end] != syntax_.escape)
            ++end;
        const size_t after = end + quoted;
        const bool closed = !quoted || (end < record.size() && record[end] == syntax_.quote);
        if (!closed || (after < record.size() && record[after] != syntax_.separator))
            return takeOddField(record, at) ? Item(arena.store(field_)) : std::nullopt;
        const std::string_view field = record.substr(at + quoted, end - at - quoted);
        at = after;
        return field;
    }

    /// False if the line ends inside quotes, where Hive drops the field.
    bool takeOddField(std::string_view record, size_t& at) {
        field_.clear();
        bool inQuotes = false;
        bool begun = false;
        for (; at < record.size() && (inQuotes || record[at] != syntax_.separator); ++at) {
            const char byte = record[at];
            const bool canEscape = (inQuotes || begun) && at + 1 < record.size();
            if (byte == syntax_.escape) {
                if (canEscape && (record[at + 1] == syntax_.quote || record[at + 1] == syntax_.escape))
                    field_ += record[++at];
            } else if (byte == syntax_.quote) {
                if (canEscape && record[at + 1] == syntax_.quote) {
                    field_ += record[++at];
                } else {
                    addStrayQuote(record, at);
                    inQuotes = !inQuotes;
                }
                begun = !begun;
            } else {
                field_ += byte;
                begun = true;
            }
        }
        return !inQuotes;
    }

    /// A quote that touches no separator is kept, unless only spaces come before it.
    void addStrayQuote(std::string_view record, size_t at) {
        if (at <= 2 || at + 1 == record.size() || record[at - 1] == syntax_.separator ||
            record[at + 1] == syntax_.separator)
            return;
        if (!field_.empty() && trimmed(field_).empty())
            field_.clear();
        else
            field_ += syntax_.quote;
    }

    OpenCsvSyntax syntax_;
    std::string field_;
};

class OpenCsvEncoder : public RecordEncoder {
public:
    OpenCsvEncoder(const StorageFormat& format, Schema schema, Destination destination)
        : syntax_(format),
          schema_(std::move(schema)),
          refusesLineBreaks_(destination == Destination::Lines) {}

    void append(std::string& out, const Batch& batch, size_t row) override {
        for (size_t i = 0; i < schema_.size(); ++i) {
            if (i > 0)
                out += syntax_.separator;
            if (const Item value = batch[i].item(row)) {
                text_.clear();
                appendText(text_, value, schema_[i].type);
                appendQuoted(out, schema_[i].name);
            }
        }
    }

private:
    void appendQuoted(std::string& out, std::string_view column) const {
        out += syntax_.quote;
        for (const char byte : text_) {
            if (byte == syntax_.quote)
                out += syntax_.quoteEscape;
            else if (byte == syntax_.escape)
                out += byte;
            else if ((byte == '\n' || byte == '\r') && refusesLineBreaks_)
                throw executionError(
                    fmt::format("A value of the column {} holds a line break, which OpenCSVSerde could not "
                                "read back. Store the table as ORC or PARQUET.",
                                column));
            out += byte;
        }
        out += syntax_.quote;
    }

    OpenCsvSyntax syntax_;
    Schema schema_;
    bool refusesLineBreaks_;
    std::string text_;
};

} // namespace

char csvSeparatorOf(const StorageFormat& format) { return characterOf(format, "separatorChar", ','); }

Splitter makeOpenCsvSplitter(const StorageFormat& format) { return OpenCsvSplitter(format); }

std::unique_ptr<RecordEncoder> makeOpenCsvEncoder(const StorageFormat& format, const Schema& schema,
                                                  Destination destination) {
    return std::make_unique<OpenCsvEncoder>(format, schema, destination);
}

} // namespace skep
