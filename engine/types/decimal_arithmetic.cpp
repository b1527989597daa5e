#include "types/decimal.h"

#include <boost/multiprecision/cpp_int.hpp>

// Each operation is exact in the narrowest integers that hold it, and is rounded once.

namespace skep {
namespace {

using Huge = boost::multiprecision::int512_t;

Huge shifted(Int128 value, int digits) {
    Huge result = value;
    for (; digits > 0; digits -= maxDecimalDigits)
        result *= powerOfTen(std::min(digits, maxDecimalDigits));
    return result;
}

/// False if it overflows.
bool shift(Int128 value, int digits, Int128& result) {
    return digits <= maxDecimalDigits &&
           !__builtin_mul_overflow(value, powerOfTen(std::max(digits, 0)), &result);
}

template <class T>
std::optional<Int128> quotientHalfUp(const T& dividend, const T& divisor, const DataType& type) {
    const T size = dividend < 0 ? T(-dividend) : dividend;
    const T unit = divisor < 0 ? T(-divisor) : divisor;
    T quotient = size / unit;
    if (const T rest = size - quotient * unit; rest >= unit - rest)
        ++quotient;
    if (quotient >= powerOfTen(type.precision()))
        return std::nullopt;
    const auto magnitude = static_cast<Int128>(quotient);
    return (dividend < 0) == (divisor < 0) ? magnitude : -magnitude;
}

std::optional<Int128> fitHuge(const Huge& unscaled, int scale, const DataType& type) {
    return quotientHalfUp<Huge>(unscaled * shifted(1, type.scale() - scale), shifted(1, scale - type.scale()),
                                type);
}

} // namespace

std::optional<Int128> addDecimals(Decimal a, Decimal b, const DataType& type) {
    const int scale = std::max(a.scale, b.scale);
    Int128 x = 0, y = 0, sum = 0;
    if (shift(a.unscaled, scale - a.scale, x) && shift(b.unscaled, scale - b.scale, y) &&
        !__builtin_add_overflow(x, y, &sum))
        return fitDecimal({sum, scale}, type);
    return fitHuge(shifted(a.unscaled, scale - a.scale) + shifted(b.unscaled, scale - b.scale), scale, type);
}

std::optional<Int128> multiplyDecimals(Decimal a, Decimal b, const DataType& type) {
    if (Int128 product = 0; !__builtin_mul_overflow(a.unscaled, b.unscaled, &product))
        return fitDecimal({product, a.scale + b.scale}, type);
    return fitHuge(Huge(a.unscaled) * b.unscaled, a.scale + b.scale, type);
}

std::optional<Int128> divideDecimals(Decimal a, Decimal b, const DataType& type) {
    if (b.unscaled == 0)
        return std::nullopt;
    const int digits = type.scale() + b.scale - a.scale;
    Int128 x = 0, y = 0;
    if (!shift(a.unscaled, digits, x) || !shift(b.unscaled, -digits, y))
        return quotientHalfUp(shifted(a.unscaled, digits), shifted(b.unscaled, -digits), type);
    if (fitsPrecision(x, 18) && fitsPrecision(y, 18))
        return quotientHalfUp<int64_t>(x, y, type);
    return quotientHalfUp(x, y, type);
}

std::optional<Int128> decimalRemainder(Decimal a, Decimal b, const DataType& type) {
    if (b.unscaled == 0)
        return std::nullopt;
    const int scale = std::max(a.scale, b.scale);
    Int128 x = 0, y = 0;
    if (shift(a.unscaled, scale - a.scale, x) && shift(b.unscaled, scale - b.scale, y))
        return fitDecimal({x % y, scale}, type);
    return fitHuge(shifted(a.unscaled, scale - a.scale) % shifted(b.unscaled, scale - b.scale), scale, type);
}

} // namespace skep
