#include "functions/families.h"
#include "functions/rowwise.h"
#include "types/number_text.h"

#include <cmath>
#include <numbers>

namespace skep {
namespace {

using std::numbers::pi;

auto real(double (*function)(double)) { return rowwise(function); }

std::optional<double> unless(bool undefined, double value) {
    return undefined ? std::nullopt : std::optional(value);
}

auto logarithm(double (*function)(double)) {
    return rowwise([function](double x) { return unless(x <= 0, function(x)); });
}

auto constant(double value) {
    return [value](Call& call) {
        call.requireCount(0);
        return constantFunction(value, TypeKind::Double);
    };
}

std::optional<double> logToBase(double first, std::optional<double> second) {
    if (!second)
        return unless(first <= 0, std::log(first));
    return unless(first <= 1 || *second <= 0, std::log(*second) / std::log(first));
}

/// Unlike C, Java has no answer for 1 to the power of NaN or of infinity.
double power(double base, double exponent) {
    return std::abs(base) == 1 && !std::isfinite(exponent) ? NAN : std::pow(base, exponent);
}

std::optional<int64_t> factorial(int64_t n) {
    if (n < 0 || n > 20)
        return std::nullopt;
    return n == 0 ? 1 : n * *factorial(n - 1);
}

BoundFunction bindAbs(Call& call) {
    call.requireCount(1);
    const DataType type = call.takeNumber(0);
    if (type.kind() == TypeKind::Decimal)
        return {type, rowKernel([](Int128 value) noexcept { return value < 0 ? -value : value; })};
    if (!type.isIntegral())
        return bindRows(call, [](double value) noexcept { return std::abs(value); });
    const TypeKind kind = std::max(type.kind(), TypeKind::Int);
    return {kind, rowKernel([bits = integerBits(kind)](int64_t value) noexcept {
                return wrapInteger(value < 0 ? -static_cast<uint64_t>(value) : value, bits);
            })};
}

BoundFunction bindSign(Call& call) {
    if (call.size() == 1 && call.kind(0) == TypeKind::Decimal)
        return bindRows(call, [](Int128 value) -> int32_t { return (value > 0) - (value < 0); });
    return bindRows(call, [](double value) -> double { return value == 0 ? 0 : value > 0 ? 1 : -1; });
}

int32_t widthBucket(double value, double first, double last, int32_t buckets) {
    if (buckets <= 0 || buckets == INT32_MAX || first == last)
        throw executionError(
            "width_bucket() needs a positive number of buckets, and two bounds that differ.");
    const double place = buckets * (value - first) / (last - first);
    return place < 0 ? 0 : place < buckets ? static_cast<int32_t>(place) + 1 : buckets + 1;
}

} // namespace

void addMath(Registry& registry) {
    registry.add("abs(number)", "The number without its sign.", bindAbs);
    registry.add("sign(number)", "-1, 0 or 1, as the number is negative, zero or positive.", bindSign);
    registry.add("e()", "The base of natural logarithms, 2.718...", constant(std::numbers::e));
    registry.add("pi()", "The ratio of a circle to its diameter, 3.141...", constant(pi));
    registry.add("power(base, exponent)", "The base raised to the exponent.", rowwise(power));
    registry.addAlias("pow", "power");
    registry.add("sqrt(number)", "The square root; NULL for a negative number.",
                 rowwise([](double x) { return unless(x < 0, std::sqrt(x)); }));
    registry.add("cbrt(number)", "The cube root.",
                 real([](double x) { return static_cast<double>(cbrtl(x)); }));
    registry.add("exp(number)", "e raised to the number.", real(std::exp));
    registry.add("ln(number)", "The natural logarithm; NULL unless the number is positive.",
                 logarithm(std::log));
    registry.add("log10(number)", "The logarithm to base 10; NULL unless the number is positive.",
                 logarithm([](double x) { return static_cast<double>(log10l(x)); }));
    registry.add("log2(number)", "The logarithm to base 2; NULL unless the number is positive.",
                 logarithm([](double x) { return std::log(x) / std::numbers::ln2; }));
    registry.add("log([base, ]number)", "The logarithm to a base above 1, or the natural one.",
                 rowwise(logToBase));
    registry.add("sin(radians)", "The sine.", real(std::sin));
    registry.add("cos(radians)", "The cosine.", real(std::cos));
    registry.add("tan(radians)", "The tangent.", real(std::tan));
    registry.add("asin(number)", "The arc sine in radians; NaN outside -1 to 1.", real(std::asin));
    registry.add("acos(number)", "The arc cosine in radians; NaN outside -1 to 1.", real(std::acos));
    registry.add("atan(number)", "The arc tangent in radians.", real(std::atan));
    registry.add("degrees(radians)", "The angle in degrees.", real([](double x) { return x * 180 / pi; }));
    registry.add("radians(degrees)", "The angle in radians.", real([](double x) { return x / 180 * pi; }));
    registry.add("factorial(n)", "The product of 1 to n; NULL unless n is from 0 to 20.", rowwise(factorial));
    registry.add("width_bucket(value, first, last, buckets)",
                 "Which of that many equal buckets between the bounds holds the value, from 1; 0 or buckets "
                 "+ 1 outside them.",
                 rowwise(widthBucket));
}

} // namespace skep
