#include "functions/scalar/dates.h"

#include "functions/families.h"
#include "functions/rowwise.h"
#include "types/calendar_names.h"
#include "types/civil_time.h"
#include "types/date_pattern.h"
#include "types/digits.h"
#include "types/number_text.h"
#include "types/spelling.h"

#include <cmath>

namespace skep {
namespace {

/// Date functions read only as much of a string as they need, and let fields overflow.
std::optional<Date> leadingDate(Text text) {
    if (text.size() == 10 || (text.size() > 10 && !isDigit(text[10])))
        if (const std::optional<int64_t> days = parseDate(text.substr(0, 10)))
            return Date{*days};
    static const DatePattern pattern("yyyy-MM-dd");
    const std::optional<Int128> midnight = pattern.takeTimestamp(text);
    return midnight ? std::optional(Date{wrapInteger(dayOf(*midnight), 32)}) : std::nullopt;
}

std::optional<Timestamp> leadingTimestamp(Text text) {
    if (const std::optional<Int128> timestamp = parseTimestamp(text))
        return Timestamp{*timestamp};
    const std::optional<Date> date = leadingDate(text);
    return date ? std::optional(Timestamp{startOfDay(date->days)}) : std::nullopt;
}

/// A date with a time, or a time alone; but not a date alone.
std::optional<Timestamp> leadingTime(Text text) {
    static const DatePattern patterns[] = {DatePattern("yyyy-MM-dd HH:mm:ss"), DatePattern("HH:mm:ss")};
    std::optional<Int128> timestamp = parseTimestamp(text);
    for (const DatePattern& pattern : patterns)
        if (Text rest = text; !timestamp)
            timestamp = pattern.takeTimestamp(rest);
    return timestamp ? std::optional(Timestamp{*timestamp}) : std::nullopt;
}

template <class Part>
auto datePart(Part part) {
    return [part](Call& call) {
        if (call.size() == 1 && call.type(0).isNumeric())
            call.takeText(0);
        return bindRows(call, [part](Date date) noexcept { return static_cast<int32_t>(part(date.days)); });
    };
}

bool isOnly(const Call& call, TypeKind kind) { return call.size() == 1 && call.kind(0) == kind; }

BoundFunction intervalPart(int64_t seconds, int64_t count) {
    return {TypeKind::Int, rowKernel([=](Int128 nanos) {
                return static_cast<int64_t>(nanos / nanosPerSecond / seconds % count);
            })};
}

BoundFunction bindYear(Call& call) {
    if (isOnly(call, TypeKind::IntervalYearMonth))
        return {TypeKind::Int, rowKernel([](int64_t months) { return months / 12; })};
    return datePart([](int64_t days) { return civilDateOf(days).year; })(call);
}

BoundFunction bindMonth(Call& call) {
    if (isOnly(call, TypeKind::IntervalYearMonth))
        return {TypeKind::Int, rowKernel([](int64_t months) { return months % 12; })};
    return datePart([](int64_t days) { return civilDateOf(days).month; })(call);
}

BoundFunction bindDay(Call& call) {
    if (isOnly(call, TypeKind::IntervalDayTime))
        return intervalPart(secondsPerDay, INT32_MAX);
    return datePart([](int64_t days) { return civilDateOf(days).day; })(call);
}

template <int64_t seconds, int64_t count>
BoundFunction bindTimePart(Call& call) {
    call.requireCount(1);
    if (call.kind(0) == TypeKind::IntervalDayTime)
        return intervalPart(seconds, count);
    if (call.kind(0) != TypeKind::Timestamp)
        call.convertBy(0, "leading time");
    return bindRows(call, [](Timestamp time) noexcept {
        return static_cast<int32_t>(floorModulo(secondsOf(time.nanos).whole, seconds * count) / seconds);
    });
}

int64_t firstOfMonths(int64_t days, int64_t months) {
    const CivilDate date = civilDateOf(days);
    return daysOf({date.year, date.month - (date.month - 1) % months, 1});
}

auto floorToMonths(int64_t months) {
    return rowwise(
        [months](Timestamp time) { return Timestamp{startOfDay(firstOfMonths(dayOf(time.nanos), months))}; });
}

/// Counts from a Monday, for the sake of weeks.
auto floorToSeconds(int64_t unit) {
    return rowwise([unit](Timestamp time) {
        const int64_t seconds = secondsOf(time.nanos).whole;
        return Timestamp{timestampOf(seconds - floorModulo(seconds + 3 * secondsPerDay, unit))};
    });
}

auto moveByDays(int sign) {
    return rowwise([sign](Date date, int32_t days) noexcept {
        return Date{wrapInteger(date.days + sign * int64_t{days}, 32)};
    });
}

/// The last day of a month stays the last.
BoundFunction bindAddMonths(Call& call) {
    call.requireCount(2, 3);
    takeLenientTimestamp(call, 0);
    return bindRows(call, [pattern = Prepared<DatePattern>(call, 2)](std::string& out, Timestamp time,
                                                                     int32_t months,
                                                                     std::optional<Text> format) mutable {
        const int64_t days = dayOf(time.nanos), moved = addMonths(days, months);
        const int64_t result = days == lastDayOfMonth(days) ? lastDayOfMonth(moved) : moved;
        format ? pattern(*format).format(out, time.nanos + startOfDay(result - days))
               : appendDate(out, result);
    });
}

double monthsBetween(Timestamp later, Timestamp earlier) {
    const int64_t daysA = dayOf(later.nanos), daysB = dayOf(earlier.nanos);
    const CivilDate a = civilDateOf(daysA), b = civilDateOf(daysB);
    const auto months = static_cast<double>((a.year - b.year) * 12 + a.month - b.month);
    if (a.day == b.day || (daysA == lastDayOfMonth(daysA) && daysB == lastDayOfMonth(daysB)))
        return months;
    const int64_t seconds = secondsOf(later.nanos - startOfDay(daysA - a.day)).whole -
                            secondsOf(earlier.nanos - startOfDay(daysB - b.day)).whole;
    return std::round((months + static_cast<double>(seconds) / (31 * secondsPerDay)) * 1e8) / 1e8 + 0.0;
}

BoundFunction bindMonthsBetween(Call& call) {
    call.requireCount(2);
    takeLenientTimestamp(call, 0);
    takeLenientTimestamp(call, 1);
    return bindRows(call, monthsBetween);
}

Item nextDay(std::string& out, Date date, Text name) {
    for (int64_t weekday = 0; weekday < 7; ++weekday) {
        const Text full = weekdayNames[weekday];
        if (equalsIgnoringCase(name,
                               name.size() == 2 || name.size() == 3 ? full.substr(0, name.size()) : full)) {
            appendDate(out, date.days + 1 + floorModulo(weekday - weekdayOf(date.days + 1), 7));
            return out;
        }
    }
    return std::nullopt;
}

Item truncateDate(std::string& out, Date date, Text unit) {
    const int64_t months = unit == "MM" || unit == "MON" || unit == "MONTH"   ? 1
                           : unit == "Q" || unit == "QUARTER"                 ? 3
                           : unit == "YY" || unit == "YYYY" || unit == "YEAR" ? 12
                                                                              : 0;
    if (months == 0)
        return std::nullopt;
    appendDate(out, firstOfMonths(date.days, months));
    return out;
}

void addDateParts(Registry& registry) {
    registry.add("year(date)", "The year of a date, or the years of an interval.", bindYear);
    registry.add("quarter(date)", "The quarter of the year, from 1 to 4.",
                 datePart([](int64_t days) { return (civilDateOf(days).month + 2) / 3; }));
    registry.add("month(date)", "The month, from 1 to 12; or the months of an interval.", bindMonth);
    registry.add("day(date)", "The day of the month, from 1 to 31; or the days of an interval.", bindDay);
    registry.addSynonym("dayofmonth", "day");
    registry.add("dayofweek(date)", "The day of the week, from 1 for Sunday to 7 for Saturday.",
                 datePart([](int64_t days) { return weekdayOf(days + 1) + 1; }));
    registry.add(
        "weekofyear(date)",
        "The week of the year by ISO 8601: weeks start on Monday, and the first has four days or more.",
        datePart([](int64_t days) { return isoWeekOf(days); }));
    registry.add("hour(time)", "The hour, from 0 to 23; NULL for a date alone.", bindTimePart<3600, 24>);
    registry.add("minute(time)", "The minute, from 0 to 59.", bindTimePart<60, 60>);
    registry.add("second(time)", "The whole second, from 0 to 59.", bindTimePart<1, 60>);
    registry.add("floor_year(timestamp)", "The start of its year, as FLOOR(timestamp TO YEAR).",
                 floorToMonths(12));
    registry.add("floor_quarter(timestamp)", "The start of its quarter.", floorToMonths(3));
    registry.add("floor_month(timestamp)", "The start of its month.", floorToMonths(1));
    registry.add("floor_week(timestamp)", "The start of its week, on Monday.",
                 floorToSeconds(7 * secondsPerDay));
    registry.add("floor_day(timestamp)", "The start of its day.", floorToSeconds(secondsPerDay));
    registry.add("floor_hour(timestamp)", "The start of its hour.", floorToSeconds(3600));
    registry.add("floor_minute(timestamp)", "The start of its minute.", floorToSeconds(60));
    registry.add("floor_second(timestamp)", "The timestamp without its fraction of a second.",
                 floorToSeconds(1));
}

} // namespace

BoundFunction bindDateTruncation(Call& call) { return bindRows(call, truncateDate); }

void takeLenientTimestamp(Call& call, size_t index) {
    if (call.type(index).isText())
        call.convertBy(index, "leading timestamp");
    call.takeTimestamp(index);
}

void addDates(Registry& registry) {
    registry.add("leading date(text)", "", rowwise(leadingDate));
    registry.add("leading timestamp(text)", "", rowwise(leadingTimestamp));
    registry.add("leading time(text)", "", rowwise(leadingTime));
    addDateParts(registry);
    registry.add("to_date(timestamp)", "The date of a timestamp, or the one that a string starts with.",
                 rowwise([](Date date) noexcept { return date; }));
    registry.add("date_add(date, days)", "The date that many days later.", moveByDays(1));
    registry.add("date_sub(date, days)", "The date that many days earlier.", moveByDays(-1));
    registry.add(
        "datediff(end, start)", "The number of days from the start to the end. Times of day do not count.",
        rowwise([](Date end, Date start) noexcept { return static_cast<int32_t>(end.days - start.days); }));
    registry.add("add_months(date, months[, pattern])",
                 "The date that many months later, as a string. The last day of a month stays the last.",
                 bindAddMonths);
    registry.add("months_between(end, start)",
                 "The months from the start to the end; a fraction counts 31 days a month.",
                 bindMonthsBetween);
    registry.add("last_day(date)", "The last day of the date's month, as a string.",
                 rowwise([](std::string& out, Date date) { appendDate(out, lastDayOfMonth(date.days)); }));
    registry.add("next_day(date, weekday)",
                 "The first later date that is such a day ('MO', 'Mon' or 'Monday'), as a string.",
                 rowwise(nextDay));
}

} // namespace skep
