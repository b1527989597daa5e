#include "types/base64.h"
#include "types/civil_time.h"
#include "types/decimal.h"
#include "types/digits.h"
#include "types/number_text.h"
#include "types/spelling.h"
#include "types/text_form.h"
#include "types/utf8.h"

#include <algorithm>

// Each type has a quick reader, inlined into its loop, for the ordinary spelling, and a full one for the
// rest.

namespace skep {
namespace {

using Fields = std::span<const std::string_view>;
using Misfits = std::vector<uint32_t>;

template <class T, class Quick, class Full>
Misfits parseEach(Fields fields, Column& column, Quick quick, Full full) {
    Misfits misfits;
    T* values = column.values<T>().data();
    const uint8_t* nulls = column.nulls().empty() ? nullptr : column.nulls().data();
    for (size_t row = 0; row < fields.size(); ++row) {
        if (quick(fields[row], values[row])) [[likely]]
            continue;
        values[row] = T{};
        if (nulls && nulls[row])
            continue;
        if (const std::optional<T> value = full(fields[row]))
            values[row] = *value;
        else
            misfits.push_back(row);
    }
    for (const uint32_t row : misfits)
        column.setNull(row);
    return misfits;
}

template <class T, class Full>
Misfits parseEach(Fields fields, Column& column, Full full) {
    return parseEach<T>(fields, column, [](std::string_view, T&) { return false; }, full);
}

Misfits parseIntegers(Fields fields, Column& column) {
    const int bits = integerBits(column.type().kind());
    const uint64_t limit = uint64_t{1} << (bits - 1);
    const auto quick = [limit](std::string_view text, int64_t& value) {
        const bool negative = take(text, '-');
        uint64_t magnitude = 0;
        const bool valid = readDigits(text.data(), text.size(), magnitude);
        value = static_cast<int64_t>(negative ? -magnitude : magnitude);
        return valid && magnitude < limit;
    };
    return parseEach<int64_t>(fields, column, quick,
                              [bits](std::string_view text) { return parseInteger(text, bits); });
}

/// The quick spelling has exactly the digits of the scale after its point.
Misfits parseDecimals(Fields fields, Column& column) {
    const DataType& type = column.type();
    const size_t scale = type.scale();
    const size_t mostWhole = scale > 16 ? 0 : std::min<size_t>(type.precision(), 18) - scale;
    const auto unit = static_cast<uint64_t>(powerOfTen(type.scale()));
    const auto quick = [=](std::string_view text, Int128& value) {
        const bool negative = take(text, '-');
        const size_t wholeSize = text.size() - scale - (scale > 0);
        uint64_t whole = 0, fraction = 0;
        if (wholeSize > mostWhole || !readDigits(text.data(), wholeSize, whole) ||
            (scale > 0 && (text[wholeSize] != '.' || !readDigits(&text[wholeSize + 1], scale, fraction))))
            return false;
        const auto magnitude = static_cast<int64_t>(whole * unit + fraction);
        value = negative ? -magnitude : magnitude;
        return true;
    };
    return parseEach<Int128>(fields, column, quick,
                             [&type](std::string_view text) { return parseDecimal(text, type); });
}

struct Triple {
    int64_t first, second, third;
};

/// Reads eight bytes such as `08:05:09`.
inline bool readTriple(const char* text, char separator, Triple& fields) {
    constexpr uint64_t separators = 0x0000FF0000FF0000;
    const uint64_t shape = (asciiZeros & ~separators) | separators / 0xFF * separator;
    const uint64_t word = fromBytes<uint64_t>({text, 8}) ^ shape;
    const auto pairs = static_cast<int64_t>(digitPairs(word));
    fields = {pairs & 0xFF, pairs >> 24 & 0xFF, pairs >> 48 & 0xFF};
    return holdsDigits(word) && !(word & separators);
}

/// Reads the ten bytes of `yyyy-mm-dd`.
inline bool readDate(const char* text, int64_t& days) {
    uint64_t century = 0;
    Triple date{};
    if (!readShortDigits(text, 2, century) || !readTriple(text + 2, '-', date) || date.second < 1 ||
        date.second > 12 || date.third < 1 || date.third > 31)
        return false;
    days = daysOf({static_cast<int64_t>(century) * 100 + date.first, date.second, date.third});
    return true;
}

Misfits parseDates(Fields fields, Column& column) {
    const auto quick = [](std::string_view text, int64_t& days) {
        return text.size() == 10 && readDate(text.data(), days);
    };
    return parseEach<int64_t>(fields, column, quick, parseDate);
}

Misfits parseTimestamps(Fields fields, Column& column) {
    const auto quick = [](std::string_view text, Int128& value) {
        int64_t days = 0;
        Triple time{};
        if (text.size() < 19 || text[10] != ' ' || !readDate(text.data(), days) ||
            !readTriple(&text[11], ':', time))
            return false;
        value = timestampOf(days * secondsPerDay + time.first * 3600 + time.second * 60 + time.third);
        if (text.size() == 19)
            return true;
        uint64_t fraction = 0;
        if (text[19] != '.' || text.size() > 29 || !readDigits(text.data() + 20, text.size() - 20, fraction))
            return false;
        value += fraction * static_cast<uint64_t>(powersOfTen[29 - text.size()]);
        return true;
    };
    return parseEach<Int128>(fields, column, quick, parseTimestamp);
}

std::optional<int64_t> parseBoolean(std::string_view text) {
    if (equalsIgnoringCase(text, "true"))
        return 1;
    return equalsIgnoringCase(text, "false") ? std::optional(0) : std::nullopt;
}

/// A field that is not Base64 is taken as it stands.
Misfits parseBinaries(Fields fields, Column& column) {
    std::string bytes;
    return parseEach<std::string_view>(fields, column, [&](std::string_view text) {
        bytes.clear();
        if (isBase64(text))
            appendFromBase64(bytes, text);
        return bytes.empty() ? text : column.store(bytes);
    });
}

} // namespace

std::string_view fitText(std::string_view text, const DataType& type) {
    if (type.kind() == TypeKind::String)
        return text;
    text = firstCharacters(text, type.length());
    return type.kind() == TypeKind::Char ? withoutTrailingSpaces(text) : text;
}

std::vector<uint32_t> parseFields(Fields fields, Column& column) {
    if (column.size() != fields.size())
        column.resize(fields.size());
    const DataType& type = column.type();
    switch (type.kind()) {
    case TypeKind::Boolean: return parseEach<int64_t>(fields, column, parseBoolean);
    case TypeKind::TinyInt:
    case TypeKind::SmallInt:
    case TypeKind::Int:
    case TypeKind::BigInt: return parseIntegers(fields, column);
    case TypeKind::Float:
    case TypeKind::Double:
        return parseEach<double>(fields, column,
                                 [&type](std::string_view text) { return parseReal(text, type.kind()); });
    case TypeKind::Decimal: return parseDecimals(fields, column);
    case TypeKind::String: std::ranges::copy(fields, column.values<std::string_view>().begin()); return {};
    case TypeKind::Varchar:
    case TypeKind::Char:
        return parseEach<std::string_view>(fields, column,
                                           [&type](std::string_view text) { return fitText(text, type); });
    case TypeKind::Binary: return parseBinaries(fields, column);
    case TypeKind::Date: return parseDates(fields, column);
    case TypeKind::Timestamp: return parseTimestamps(fields, column);
    case TypeKind::IntervalYearMonth: return parseEach<int64_t>(fields, column, parseYearMonthInterval);
    case TypeKind::IntervalDayTime: return parseEach<Int128>(fields, column, parseDayTimeInterval);
    default: std::ranges::fill(column.writableNulls(), 1); return {};
    }
}

Value parseValue(std::string_view text, const DataType& type) {
    Column column(type, 1);
    parseFields({&text, 1}, column);
    return column.value(0);
}

} // namespace skep
