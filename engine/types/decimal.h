#pragma once

#include "types/data_type.h"

#include <array>
#include <optional>

namespace skep {

constexpr int maxDecimalDigits = 38;

inline constexpr auto powersOfTen = [] {
    std::array<Int128, maxDecimalDigits + 1> powers{1};
    for (size_t i = 1; i < powers.size(); ++i)
        powers[i] = powers[i - 1] * 10;
    return powers;
}();

constexpr Int128 powerOfTen(int exponent) { return powersOfTen[exponent]; }

constexpr bool fitsInt64(Int128 value) { return value == static_cast<int64_t>(value); }

constexpr bool fitsPrecision(Int128 unscaled, int precision) {
    return unscaled < powerOfTen(precision) && unscaled > -powerOfTen(precision);
}

/// The number `unscaled / 10^scale`, of at most 38 digits.
struct Decimal {
    Int128 unscaled = 0;
    int scale = 0;
};

enum class Rounding { HalfUp, HalfEven, Down, Floor, Ceiling };

/// The value with `count` digits rounded off its end.
Int128 dropDigits(Int128 value, int count, Rounding rounding = Rounding::HalfUp);

int countDigits(Int128 value);
Decimal withoutTrailingZeros(Decimal value);
int compareDecimals(Decimal a, Decimal b);

// These give the unscaled value in a DECIMAL type, rounded half up, or nothing when it does not fit.
std::optional<Int128> fitDecimal(Decimal value, const DataType& type);
std::optional<Int128> addDecimals(Decimal a, Decimal b, const DataType& type);
std::optional<Int128> multiplyDecimals(Decimal a, Decimal b, const DataType& type);
std::optional<Int128> divideDecimals(Decimal a, Decimal b, const DataType& type);
std::optional<Int128> decimalRemainder(Decimal a, Decimal b, const DataType& type);
std::optional<Int128> parseDecimal(std::string_view text, const DataType& type);

/// Reads `-12.50` or `1.5E+3` with as much of its fraction as fits 38 digits, less the zeros that end it.
std::optional<Decimal> parseDecimal(std::string_view text);

/// The narrowest type that holds the value at its scale.
DataType decimalTypeOf(Decimal value);

double toDoubleByDigits(Decimal value);

/// The nearest double. A quotient of two exact doubles is rounded correctly, and most values are that small.
inline double toDouble(Int128 unscaled, int scale) {
    if (!fitsPrecision(unscaled, 15) || scale > 18)
        return toDoubleByDigits({unscaled, scale});
    return static_cast<double>(static_cast<int64_t>(unscaled)) /
           static_cast<double>(static_cast<int64_t>(powerOfTen(scale)));
}

/// With all the digits of its scale.
void appendDecimal(std::string& out, Decimal value);

/// The unscaled value in two's complement, high byte first, as short as Java's BigInteger makes it.
std::string bigIntegerBytes(Int128 unscaled);

/// Reads such bytes, of any size. Nothing if they need more than 38 digits.
std::optional<Int128> unscaledFromBytes(std::string_view bytes);

} // namespace skep
