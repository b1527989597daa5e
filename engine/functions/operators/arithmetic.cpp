#include "functions/coercion.h"
#include "functions/families.h"
#include "functions/operators/intervals.h"
#include "functions/rowwise.h"
#include "types/decimal.h"
#include "types/number_text.h"

#include <algorithm>
#include <cmath>

namespace skep {
namespace {

/// Past 38 digits Hive gives up digits of the fraction, but keeps six.
DataType boundedDecimal(int whole, int scale) {
    if (whole + scale > maxDecimalDigits)
        scale = std::max(maxDecimalDigits - whole, std::min(scale, 6));
    return DataType::decimal(std::clamp(whole + scale, 1, maxDecimalDigits), scale);
}

/// The digits of a DECIMAL operand on each side of its point.
struct Digits {
    int whole, scale;
};

Digits takeDecimal(Call& call, size_t index) {
    const DataType type = decimalTypeOfArgument(call, index);
    call.convert(index, type);
    return {type.precision() - type.scale(), type.scale()};
}

using DecimalOperation = std::optional<Int128> (*)(Decimal, Decimal, const DataType&);

BoundFunction checkedDecimals(DecimalOperation operation, Digits a, Digits b, const DataType& type) {
    return {type, rowKernel([=](Int128 x, Int128 y) { return operation({x, a.scale}, {y, b.scale}, type); })};
}

/// The type that the two operands are computed in. Those that are not DECIMAL are converted for it.
TypeKind takeOperands(Call& call) {
    call.requireCount(2);
    const DataType a = call.takeNumber(0), b = call.takeNumber(1);
    const DataType common = *commonType(a, b);
    if (common.storage() == Storage::Real)
        call.takeCommonType({0, 1});
    return common.kind();
}

double fitReal(double value, TypeKind kind) {
    return kind == TypeKind::Float ? static_cast<float>(value) : value;
}

/// Integers wrap around in the wider operand's type.
template <class Operation>
BoundFunction plainArithmetic(TypeKind kind, Operation operation) {
    if (kind >= TypeKind::Float)
        return {kind, rowKernel([=](double a, double b) noexcept { return fitReal(operation(a, b), kind); })};
    return {kind, rowKernel([=, bits = integerBits(kind)](int64_t a, int64_t b) noexcept {
                return wrapInteger(operation(static_cast<uint64_t>(a), static_cast<uint64_t>(b)), bits);
            })};
}

BoundFunction bindSum(Call& call, int sign) {
    call.requireCount(2);
    if (isTemporal(call.type(0)) || isTemporal(call.type(1)))
        return bindTemporalSum(call, sign);
    if (const TypeKind kind = takeOperands(call); kind != TypeKind::Decimal)
        return plainArithmetic(kind, [sign](auto a, auto b) { return a + sign * b; });
    const Digits a = takeDecimal(call, 0), b = takeDecimal(call, 1);
    const int whole = std::max(a.whole, b.whole) + 1, scale = std::max(a.scale, b.scale);
    const DataType type = boundedDecimal(whole, scale);
    if (whole + scale > maxDecimalDigits)
        return {type, rowKernel([=](Int128 x, Int128 y) {
                    return addDecimals({x, a.scale}, {sign * y, b.scale}, type);
                })};
    const UInt128 unitA = powerOfTen(scale - a.scale), unitB = sign * powerOfTen(scale - b.scale);
    return {type, rowKernel([=](Int128 x, Int128 y) noexcept -> Int128 { return x * unitA + y * unitB; })};
}

BoundFunction bindProduct(Call& call) {
    if (const TypeKind kind = takeOperands(call); kind != TypeKind::Decimal)
        return plainArithmetic(kind, std::multiplies());
    const Digits a = takeDecimal(call, 0), b = takeDecimal(call, 1);
    const int whole = a.whole + b.whole + 1, scale = a.scale + b.scale;
    const DataType type = boundedDecimal(whole, scale);
    if (whole + scale > maxDecimalDigits)
        return checkedDecimals(multiplyDecimals, a, b, type);
    return {type,
            rowKernel([](Int128 x, Int128 y) noexcept -> Int128 { return static_cast<UInt128>(x) * y; })};
}

BoundFunction bindQuotient(Call& call) {
    call.requireCount(2);
    const DataType dividend = call.takeNumber(0), divisor = call.takeNumber(1);
    if (commonType(dividend, divisor)->kind() != TypeKind::Decimal)
        return bindRows(call,
                        [](double a, double b) { return b == 0 ? std::nullopt : std::optional(a / b); });
    const Digits a = takeDecimal(call, 0), b = takeDecimal(call, 1);
    return checkedDecimals(divideDecimals, a, b,
                           boundedDecimal(a.whole + b.scale, std::max(6, a.scale + b.whole + b.scale + 1)));
}

std::optional<int64_t> wholeQuotient(int64_t a, int64_t b) {
    if (b == 0)
        return std::nullopt;
    return b == -1 ? static_cast<int64_t>(-static_cast<uint64_t>(a)) : a / b;
}

/// The one quotient that overflows, of the least integer by -1, leaves no remainder.
int64_t integerRemainder(int64_t a, int64_t b) { return b == -1 ? 0 : a % b; }

std::optional<Int128> positiveDecimalRemainder(Decimal a, Decimal b, const DataType& type) {
    const std::optional<Int128> rest = decimalRemainder(a, b, type);
    if (!rest || *rest == 0 || (*rest < 0) == (b.unscaled < 0))
        return rest;
    return addDecimals({*rest, type.scale()}, b, type);
}

/// The remainder has the dividend's sign, or for pmod the divisor's.
BoundFunction bindRemainder(Call& call, bool isPmod) {
    const TypeKind kind = takeOperands(call);
    if (kind == TypeKind::Decimal) {
        const Digits a = takeDecimal(call, 0), b = takeDecimal(call, 1);
        const int whole = isPmod ? std::max(a.whole, b.whole) : std::min(a.whole, b.whole);
        return checkedDecimals(isPmod ? positiveDecimalRemainder : decimalRemainder, a, b,
                               boundedDecimal(whole, std::max(a.scale, b.scale)));
    }
    if (kind >= TypeKind::Float)
        return {kind, rowKernel([=](double a, double b) -> std::optional<double> {
                    if (b == 0)
                        return std::nullopt;
                    return isPmod ? std::fmod(fitReal(std::fmod(a, b) + b, kind), b) : std::fmod(a, b);
                })};
    return {kind, rowKernel([=](int64_t a, int64_t b) -> std::optional<int64_t> {
                if (b == 0)
                    return std::nullopt;
                const int64_t rest = integerRemainder(a, b);
                return isPmod && rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
            })};
}

BoundFunction bindSign(Call& call, int sign) {
    call.requireCount(1);
    const DataType type = isInterval(call.type(0)) ? call.type(0) : call.takeNumber(0);
    if (type.storage() == Storage::Real)
        return {type, rowKernel([sign](double value) noexcept { return sign * value; })};
    if (type.storage() == Storage::Wide)
        return {type, rowKernel([sign](Int128 value) noexcept { return sign * value; })};
    return {type, rowKernel([sign, bits = integerBits(type.kind())](int64_t value) noexcept {
                return wrapInteger(sign * static_cast<uint64_t>(value), bits);
            })};
}

/// The result has the type of the widest argument.
template <class Function>
auto bitwise(Function function) {
    return [function](Call& call) {
        BoundFunction bound = bindRows(call, function);
        bound.type = std::max(call.kind(0), call.kind(call.size() - 1));
        return bound;
    };
}

/// As in Java, anything narrower than BIGINT shifts as an INT, by the low bits of the distance.
auto shift(int64_t (*operation)(int64_t value, int distance, int bits)) {
    return [operation](Call& call) {
        call.requireCount(2);
        const TypeKind kind = call.kind(0) == TypeKind::BigInt ? TypeKind::BigInt : TypeKind::Int;
        const auto shifted = [operation, bits = integerBits(kind)](int64_t value, int32_t distance) {
            return wrapInteger(operation(value, distance & (bits - 1), bits), bits);
        };
        return bindRows(call, shifted, kind);
    };
}

void addBitwise(Registry& registry) {
    registry.addOperator("&", "a & b", "The bits that are set in both integers.",
                         bitwise([](int64_t a, int64_t b) noexcept { return a & b; }));
    registry.addOperator("|", "a | b", "The bits that are set in either integer.",
                         bitwise([](int64_t a, int64_t b) noexcept { return a | b; }));
    registry.addOperator("^", "a ^ b", "The bits that are set in just one of the integers.",
                         bitwise([](int64_t a, int64_t b) noexcept { return a ^ b; }));
    registry.addOperator("~", "~a", "The integer with every bit flipped.",
                         bitwise([](int64_t a) noexcept { return ~a; }));
    registry.add("shiftleft(integer, bits)", "The integer with its bits moved to the left.",
                 shift([](int64_t value, int distance, int) { return value << distance; }));
    registry.add("shiftright(integer, bits)",
                 "The integer with its bits moved to the right, keeping its sign.",
                 shift([](int64_t value, int distance, int) { return value >> distance; }));
    registry.add("shiftrightunsigned(integer, bits)",
                 "The integer with its bits moved to the right, and zeros moved in.",
                 shift([](int64_t value, int distance, int bits) -> int64_t {
                     return (value & UINT64_MAX >> (64 - bits)) >> distance;
                 }));
}

} // namespace

void addArithmetic(Registry& registry) {
    registry.addOperator("+", "a + b",
                         "The sum of two numbers, or a date or a timestamp moved on by an interval.",
                         [](Call& call) { return bindSum(call, 1); });
    registry.addOperator(
        "-", "a - b",
        "The difference of two numbers, dates or timestamps, or a date moved back by an interval.",
        [](Call& call) { return call.size() == 1 ? bindSign(call, -1) : bindSum(call, -1); });
    registry.addOperator("*", "a * b", "The product. Integers wrap around; a DECIMAL that overflows is NULL.",
                         bindProduct);
    registry.addOperator("/", "a / b", "The quotient, a DOUBLE even for integers; NULL if b is zero.",
                         bindQuotient);
    registry.addOperator("div", "a DIV b",
                         "The quotient of two integers without its fraction; NULL if b is zero.",
                         rowwise(wholeQuotient));
    registry.addOperator("%", "a % b", "The remainder, with the sign of a; NULL if b is zero.",
                         [](Call& call) { return bindRemainder(call, false); });
    registry.addAlias("mod", "%");
    registry.add("pmod(a, b)", "The remainder of a / b with the sign of b: never negative for a positive b.",
                 [](Call& call) { return bindRemainder(call, true); });
    registry.add("negative(number)", "The number or interval with its sign changed, as -a.",
                 [](Call& call) { return bindSign(call, -1); });
    registry.add("positive(number)", "The number itself, as +a.",
                 [](Call& call) { return bindSign(call, 1); });
    addBitwise(registry);
}

} // namespace skep
