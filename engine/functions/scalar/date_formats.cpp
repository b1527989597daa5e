#include "functions/families.h"
#include "functions/rowwise.h"
#include "functions/scalar/dates.h"
#include "types/civil_time.h"
#include "types/date_pattern.h"

// Between timestamps, Java's date patterns and seconds since 1970.

namespace skep {
namespace {

/// date_format() gives NULL for a pattern that is not valid.
struct PatternOrNothing {
    explicit PatternOrNothing(Text text) {
        try {
            pattern.emplace(text);
        } catch (const Error&) {
            pattern.reset();
        }
    }

    std::optional<DatePattern> pattern;
};

BoundFunction bindDateFormat(Call& call) {
    call.requireCount(2);
    takeLenientTimestamp(call, 0);
    return bindRows(call, [prepared = Prepared<PatternOrNothing>(call, 1)](std::string& out, Timestamp time,
                                                                           Text format) mutable {
        const std::optional<DatePattern>& pattern = prepared(format).pattern;
        if (pattern)
            pattern->format(out, time.nanos);
        return pattern ? Item(out) : Item();
    });
}

BoundFunction bindFromUnixTime(Call& call) {
    return bindRows(call, [pattern = Prepared<DatePattern>(call, 1)](std::string& out, int64_t seconds,
                                                                     std::optional<Text> format) mutable {
        format ? pattern(*format).format(out, timestampOf(seconds))
               : appendTimestamp(out, timestampOf(seconds));
    });
}

/// Hive takes whole milliseconds, and cuts those towards zero.
int64_t unixSeconds(Int128 timestamp) {
    const Seconds seconds = secondsOf(timestamp);
    return seconds.whole + (seconds.whole < 0 && seconds.nanos >= 1'000'000);
}

BoundFunction bindToUnixTimestamp(Call& call) {
    call.requireCount(1, 2);
    if (!call.type(0).isText())
        return bindRows(call, [](Timestamp time, std::optional<Text>) { return unixSeconds(time.nanos); });
    return bindRows(call, [pattern = Prepared<DatePattern>(call, 1)](Text text,
                                                                     std::optional<Text> format) mutable {
        std::optional<Int128> timestamp = format || text.size() != 19 ? std::nullopt : parseTimestamp(text);
        if (!timestamp && !text.empty())
            timestamp = pattern(format.value_or("yyyy-MM-dd HH:mm:ss")).takeTimestamp(text);
        return timestamp ? std::optional(unixSeconds(*timestamp)) : std::nullopt;
    });
}

} // namespace

void addDateFormats(Registry& registry) {
    registry.add("date_format(timestamp, pattern)",
                 "The timestamp written by a pattern of Java's, such as 'yyyy-MM-dd HH:mm'.", bindDateFormat);
    registry.add("from_unixtime(seconds[, pattern])",
                 "The time that many seconds after 1970 began in UTC, as a string.", bindFromUnixTime);
    registry.add(
        "to_unix_timestamp(time[, pattern])",
        "The seconds since 1970 of a timestamp, or of a string read by the pattern; NULL if it does not fit.",
        bindToUnixTimestamp);
    registry.add("unix_timestamp([time[, pattern]])",
                 "As to_unix_timestamp; with no argument, the seconds at the statement's start.",
                 [](Call& call) {
                     return call.size() > 0 ? bindToUnixTimestamp(call)
                                            : constantFunction(unixSeconds(call.context.statementStart),
                                                               TypeKind::BigInt);
                 });
    registry.add("current_timestamp()", "The time in UTC at which the statement started.", [](Call& call) {
        call.requireCount(0);
        return constantFunction(call.context.statementStart - call.context.statementStart % 1'000'000,
                                TypeKind::Timestamp);
    });
    registry.add("current_date()", "The date in UTC on which the statement started.", [](Call& call) {
        call.requireCount(0);
        return constantFunction(dayOf(call.context.statementStart), TypeKind::Date);
    });
}

} // namespace skep
