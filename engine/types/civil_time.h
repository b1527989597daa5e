#pragma once

#include "types/data_type.h"

#include <optional>

// Dates and timestamps have no time zone, and follow the Gregorian calendar in every year.

namespace skep {

constexpr int64_t secondsPerDay = 86'400;
constexpr int64_t nanosPerSecond = 1'000'000'000;
constexpr int64_t nanosPerDay = secondsPerDay * nanosPerSecond;

constexpr int64_t floorDivide(int64_t value, int64_t unit) { return value / unit - (value % unit < 0); }
constexpr int64_t floorModulo(int64_t value, int64_t unit) {
    return value % unit + (value % unit < 0 ? unit : 0);
}

struct CivilDate {
    int64_t year = 1970;
    int64_t month = 1;
    int64_t day = 1;
};

// Both conversions count in eras of 400 years that start on 1 March, which puts the leap day last.

/// Days since 1970. The month is from 1 to 12; a day past its end runs into the next.
constexpr int64_t daysOf(CivilDate date) {
    const int64_t year = date.year - (date.month <= 2);
    const int64_t era = floorDivide(year, 400);
    const auto yearOfEra = static_cast<uint32_t>(year - era * 400);
    const auto monthOfYear = static_cast<uint32_t>(date.month + (date.month > 2 ? -3 : 9));
    const uint32_t dayOfEra = yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100 + (153 * monthOfYear + 2) / 5;
    return era * 146'097 + dayOfEra + date.day - 719'469;
}

constexpr CivilDate civilDateOf(int64_t days) {
    const int64_t era = floorDivide(days + 719'468, 146'097);
    const uint32_t quarters = 4 * static_cast<uint32_t>(days + 719'468 - era * 146'097) + 3;
    const uint32_t quartersOfCentury = quarters % 146'097 | 3;
    const uint32_t dayOfYear = quartersOfCentury % 1461 / 4;
    const uint32_t monthOfYear = (5 * dayOfYear + 2) / 153;
    return {era * 400 + quarters / 146'097 * 100 + quartersOfCentury / 1461 + (monthOfYear >= 10),
            monthOfYear < 10 ? monthOfYear + 3 : monthOfYear - 9,
            dayOfYear - (153 * monthOfYear + 2) / 5 + 1};
}

/// A timestamp as whole seconds since 1970 and the nanoseconds after that.
struct Seconds {
    int64_t whole = 0;
    int64_t nanos = 0;
};

constexpr Seconds secondsOf(Int128 timestamp) {
    if (const auto narrow = static_cast<int64_t>(timestamp); narrow == timestamp) [[likely]]
        return {floorDivide(narrow, nanosPerSecond), floorModulo(narrow, nanosPerSecond)};
    const int64_t nanos = floorModulo(static_cast<int64_t>(timestamp % nanosPerSecond), nanosPerSecond);
    return {static_cast<int64_t>((timestamp - nanos) / nanosPerSecond), nanos};
}

constexpr Int128 timestampOf(int64_t seconds, int64_t nanos = 0) {
    return Int128{seconds} * nanosPerSecond + nanos;
}
constexpr Int128 startOfDay(int64_t days) { return Int128{days} * nanosPerDay; }
constexpr int64_t dayOf(Int128 timestamp) { return floorDivide(secondsOf(timestamp).whole, secondsPerDay); }

/// Monday is 0 and Sunday 6.
constexpr int64_t weekdayOf(int64_t days) { return floorModulo(days + 3, 7); }

int64_t lastDayOfMonth(int64_t days);

/// The same day of another month, or that month's last.
int64_t addMonths(int64_t days, int64_t months);

/// The week, from 1 to 53, by ISO 8601.
int64_t isoWeekOf(int64_t days);

/// `yyyy-[m]m-[d]d`. As in Hive, 30 February is a day of March.
std::optional<int64_t> parseDate(std::string_view text);

/// `yyyy-[m]m-[d]d h:m:s[.fraction]`, with at most nine digits of fraction.
std::optional<Int128> parseTimestamp(std::string_view text);

/// `[-]years-months`, as months.
std::optional<int64_t> parseYearMonthInterval(std::string_view text);

/// `[-]days h:m:s[.fraction]`, as nanoseconds.
std::optional<Int128> parseDayTimeInterval(std::string_view text);

void appendDate(std::string& out, int64_t days);
void appendTimestamp(std::string& out, Int128 timestamp);
void appendYearMonthInterval(std::string& out, int64_t months);
void appendDayTimeInterval(std::string& out, Int128 nanos);

} // namespace skep
