#include "functions/coercion.h"
#include "functions/families.h"
#include "functions/rowwise.h"
#include "types/calendar_names.h"
#include "types/civil_time.h"
#include "types/decimal.h"
#include "types/digits.h"
#include "types/number_text.h"
#include "types/spelling.h"
#include "types/text_form.h"

#include <fmt/core.h>

#include <algorithm>

// CAST(value AS type FORMAT 'YYYY-MM-DD'), with the patterns of SQL:2016.

namespace skep {
namespace {

enum Part {
    Year,
    Month,
    Day,
    DayOfYear,
    Hour,
    HourOfHalf,
    Half,
    Minute,
    Second,
    SecondOfDay,
    Nanos,
    Weekday,
    Quarter,
    WeekOfYear,
    WeekOfMonth,
    IsoWeek,
    Separator,
    Quoted
};
constexpr Part lastReadable = Nanos;

using Parts = std::array<int64_t, Separator>;
using Names = std::span<const Text>;

constexpr std::array<Text, 2> halves{"AM", "PM"}, dottedHalves{"A.M.", "P.M."};
constexpr std::array<Text, 7> daysFromSunday{weekdayNames[6], weekdayNames[0], weekdayNames[1],
                                             weekdayNames[2], weekdayNames[3], weekdayNames[4],
                                             weekdayNames[5]};

struct Element {
    Text word;
    Part part;
    size_t width;
    Names names;
};

/// A word comes before any other that it starts with.
constexpr Element elements[] = {{"YYYY", Year, 4},
                                {"YY", Year, 2},
                                {"RRRR", Year, 4},
                                {"RR", Year, 2},
                                {"MONTH", Month, 9, monthNames},
                                {"MON", Month, 3, monthNames},
                                {"MM", Month, 2},
                                {"DAY", Weekday, 9, daysFromSunday},
                                {"DY", Weekday, 3, daysFromSunday},
                                {"DDD", DayOfYear, 3},
                                {"DD", Day, 2},
                                {"D", Weekday, 1},
                                {"HH24", Hour, 2},
                                {"HH12", HourOfHalf, 2},
                                {"HH", HourOfHalf, 2},
                                {"AM", Half, 2, halves},
                                {"PM", Half, 2, halves},
                                {"A.M.", Half, 4, dottedHalves},
                                {"P.M.", Half, 4, dottedHalves},
                                {"MI", Minute, 2},
                                {"SSSSS", SecondOfDay, 5},
                                {"SS", Second, 2},
                                {"FF", Nanos, 9},
                                {"Q", Quarter, 1},
                                {"WW", WeekOfYear, 2},
                                {"W", WeekOfMonth, 1},
                                {"IW", IsoWeek, 2},
                                {"T", Quoted, 1},
                                {"Z", Quoted, 1}};

constexpr Text separators = "-./,';: ";

Parts partsOf(Int128 timestamp) {
    const int64_t days = dayOf(timestamp);
    const CivilDate date = civilDateOf(days);
    const auto [second, nanos] = secondsOf(timestamp - startOfDay(days));
    const int64_t dayOfYear = days - daysOf({date.year, 1, 0}), hour = second / 3600;
    return {date.year,
            date.month,
            date.day,
            dayOfYear,
            hour,
            (hour + 11) % 12 + 1,
            hour / 12 + 1,
            second / 60 % 60,
            second % 60,
            second,
            nanos,
            weekdayOf(days + 1) + 1,
            (date.month + 2) / 3,
            (dayOfYear + 6) / 7,
            (date.day + 6) / 7,
            isoWeekOf(days)};
}

class SqlPattern {
public:
    explicit SqlPattern(Text pattern) {
        for (Text rest = pattern; !rest.empty();) {
            const bool unpadded = takeIgnoringCase(rest, "FM");
            tokens_.push_back(takeToken(rest, pattern));
            tokens_.back().padded = !unpadded;
        }
    }

    void format(std::string& out, Int128 timestamp) const {
        const Parts parts = partsOf(timestamp);
        for (const Token& token : tokens_) {
            if (token.part >= Separator)
                out += token.spelling;
            else if (!token.names.empty())
                out += nameOf(token, parts[token.part]);
            else if (token.part == Nanos)
                appendInteger(out, parts[Nanos] / static_cast<int64_t>(powerOfTen(9 - token.width)),
                              token.width);
            else
                appendInteger(out, parts[token.part] % static_cast<int64_t>(powerOfTen(token.width)),
                              token.padded ? token.width : 0);
        }
    }

    /// Nothing if the text does not fit, or names a time that does not exist.
    std::optional<Int128> parse(Text text) const {
        Parts parts{1970, 1, 1};
        for (const Token& token : tokens_)
            if (!read(text, token, parts))
                return std::nullopt;
        if (!text.empty() || parts[Month] < 1 || parts[Month] > 12)
            return std::nullopt;
        const int64_t days =
            daysOf({parts[Year], parts[Month], parts[DayOfYear] ? parts[DayOfYear] : parts[Day]});
        const int64_t hour = parts[Hour] + parts[HourOfHalf] % 12 + (parts[Half] == 2 ? 12 : 0);
        const Int128 timestamp =
            startOfDay(days) +
            timestampOf(hour * 3600 + parts[Minute] * 60 + parts[Second] + parts[SecondOfDay], parts[Nanos]);
        const Parts actual = partsOf(timestamp);
        const auto agrees = [&](const Token& token) {
            return token.part >= Separator || actual[token.part] == parts[token.part];
        };
        return std::ranges::all_of(tokens_, agrees) ? std::optional(timestamp) : std::nullopt;
    }

private:
    struct Token : Element {
        std::string spelling;
        bool padded = true;
    };

    static Token takeToken(Text& rest, Text pattern) {
        const auto next = [&rest](size_t size) {
            const std::string taken(rest.substr(0, size));
            rest.remove_prefix(taken.size());
            return taken;
        };
        if (const Text run = takeRun(rest, separators); !run.empty())
            return {{.part = Separator}, std::string(run)};
        if (const size_t end = rest.find('"', 1); rest.starts_with('"') && end != Text::npos)
            return {{.part = Quoted}, next(end + 1).substr(1, end - 1)};
        for (const Element& element : elements) {
            if (!equalsIgnoringCase(rest.substr(0, element.word.size()), element.word))
                continue;
            Token token{element, next(element.word.size())};
            if (element.part == Nanos && !rest.empty() && isDigit(rest[0]) && rest[0] != '0')
                token.width = next(1)[0] - '0';
            return token;
        }
        throw semanticError(
            fmt::format("The FORMAT '{}' is not understood from '{}' on. Put literal text in double quotes.",
                        pattern, rest));
    }

    /// A name takes the case of its token: MON, Mon or mon.
    static std::string nameOf(const Token& token, int64_t number) {
        std::string name(token.names[number - 1].substr(0, token.width));
        if (token.padded)
            name.resize(token.width, ' ');
        return token.spelling[0] >= 'a' ? lowerCase(name) : token.spelling[1] >= 'a' ? name : upperCase(name);
    }

    static bool read(Text& text, const Token& token, Parts& parts) {
        if (token.part == Quoted)
            return takeIgnoringCase(text, token.spelling);
        if (token.part == Separator)
            return !takeRun(text, separators).empty();
        if (token.part > lastReadable)
            throw semanticError(fmt::format("'{}' in a FORMAT can be written but not read.", token.spelling));
        for (size_t i = 0; i < token.names.size(); ++i)
            if (takeIgnoringCase(text, token.names[i].substr(0, token.width)))
                return (parts[token.part] = static_cast<int64_t>(i) + 1) > 0;
        Text field = text.substr(0, token.names.empty() ? token.width : 0);
        const Text digits = takeDigits(field);
        text.remove_prefix(digits.size());
        int64_t& value = parts[token.part] = parseInteger(digits).value_or(0);
        if (token.part == Nanos)
            value *= static_cast<int64_t>(powerOfTen(9 - digits.size()));
        if (token.part == Year && digits.size() <= 2)
            value += token.word[0] == 'R' && value >= 50 ? 1900 : 2000;
        return !digits.empty();
    }

    std::vector<Token> tokens_;
};

/// The second argument is a NULL of the type to cast to.
BoundFunction bindCastWithFormat(Call& call) {
    call.requireCount(3);
    const DataType to = call.type(1);
    const SqlPattern pattern(call.constantText(2));
    BoundFunction bound{.type = to, .kernelArguments = 1};
    if (to.isText()) {
        call.require(0, isDateOrTimestamp(call.type(0)), "a date or a timestamp");
        call.takeTimestamp(0);
        bound.kernel = rowKernel([=](std::string& out, Timestamp time) {
            pattern.format(out, time.nanos);
            return fitText(out, to);
        });
        return bound;
    }
    if (!isDateOrTimestamp(to) || (!call.type(0).isText() && call.kind(0) != TypeKind::Void))
        throw semanticError("CAST with FORMAT goes from a string to a date or a timestamp, or back.");
    call.takeText(0);
    if (to.kind() == TypeKind::Timestamp)
        bound.kernel = rowKernel([pattern](Text text) { return pattern.parse(text); });
    else
        bound.kernel = rowKernel([pattern](Text text) {
            const std::optional<Int128> timestamp = pattern.parse(text);
            return timestamp ? std::optional(dayOf(*timestamp)) : std::nullopt;
        });
    return bound;
}

} // namespace

void addSqlDateFormat(Registry& registry) {
    registry.addOperator("cast_format", "CAST(value AS type FORMAT pattern)", "", bindCastWithFormat);
}

} // namespace skep
