#include "functions/scalar/rounding.h"

#include "functions/casts.h"
#include "functions/families.h"
#include "functions/rowwise.h"
#include "functions/scalar/dates.h"
#include "types/number_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace skep {
namespace {

int clampedPlaces(std::optional<int64_t> places) {
    return static_cast<int>(std::clamp<int64_t>(places.value_or(0), -400, 400));
}

/// Rounds the digits that the number prints, as Hive does: 1.005 becomes 1.01 though the double is a little
/// less.
double roundReal(double value, int places, Rounding rounding) {
    if (!std::isfinite(value))
        return value;
    if (places >= 0 && places <= 15) {
        const auto unit = static_cast<double>(static_cast<int64_t>(powerOfTen(places)));
        const double scaled = value * unit, nearest = std::rint(scaled),
                     distance = std::abs(scaled - nearest);
        if (std::abs(scaled) < 1e12 && (rounding == Rounding::Down ? distance > 0.001 : distance < 0.499))
            return (rounding == Rounding::Down ? std::trunc(scaled) : nearest) / unit + 0.0;
    }
    const Decimal rounded = roundedTo(printedDecimal(value), places, rounding);
    std::string text;
    appendInteger(text, static_cast<int64_t>(rounded.unscaled));
    appendInteger(text += 'e', -rounded.scale);
    return *parseReal(text);
}

Kernel roundDecimals(const DataType& from, const DataType& to, Rounding rounding) {
    return rowKernel([=](Int128 value, std::optional<int64_t> places) {
        return fitDecimal(roundedTo({value, from.scale()}, clampedPlaces(places), rounding), to);
    });
}

/// Rounding may carry into one more digit before the point.
DataType roundedType(const DataType& type, int places) {
    const int whole = std::min(type.precision() - type.scale() + (places < type.scale()), maxDecimalDigits);
    const int scale = std::clamp(places, 0, maxDecimalDigits - whole);
    return DataType::decimal(std::max(whole + scale, 1), scale);
}

BoundFunction bindRound(Call& call, Rounding rounding) {
    call.requireCount(1, 2);
    const DataType type = call.takeNumber(0);
    if (call.size() == 2)
        call.takeInteger(1);
    if (type.isIntegral())
        return {
            type, rowKernel([=](int64_t value, std::optional<int64_t> places) {
                const Decimal rounded = roundedTo({value, 0}, std::max(clampedPlaces(places), -20), rounding);
                return wrapInteger(rounded.unscaled * powerOfTen(-rounded.scale), integerBits(type.kind()));
            })};
    if (type.kind() != TypeKind::Decimal)
        return {type, rowKernel([=](double value, std::optional<int64_t> places) -> double {
                    const double rounded = roundReal(value, clampedPlaces(places), rounding);
                    return type.kind() == TypeKind::Float ? static_cast<float>(rounded) : rounded;
                })};
    const std::optional<Value> places = call.size() == 2 ? call.constant(1) : Value(int64_t{0});
    const DataType result = rounding == Rounding::Down ? DataType::decimal(maxDecimalDigits, 18)
                            : places && !isNull(*places)
                                ? roundedType(type, clampedPlaces(std::get<int64_t>(*places)))
                                : type;
    return {result, roundDecimals(type, result, rounding)};
}

BoundFunction bindWhole(Call& call, Rounding rounding) {
    call.requireCount(1);
    const DataType type = call.takeNumber(0);
    if (type.isIntegral())
        return {TypeKind::BigInt, castKernel(type, TypeKind::BigInt)};
    if (type.kind() != TypeKind::Decimal)
        return bindRows(call, [rounding](double value) {
            return saturatedInteger(rounding == Rounding::Floor ? std::floor(value) : std::ceil(value));
        });
    const DataType result =
        DataType::decimal(std::min(type.precision() - type.scale() + 1, maxDecimalDigits), 0);
    return {result, roundDecimals(type, result, rounding)};
}

BoundFunction bindTrunc(Call& call) {
    call.requireCount(1, 2);
    return call.type(0).isNumeric() ? bindRound(call, Rounding::Down) : bindDateTruncation(call);
}

} // namespace

Decimal printedDecimal(double value) {
    char text[32];
    char* end = std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr;
    char* mark = std::find(text, end, 'e');
    const int64_t exponent = *parseInteger({mark + 1, end});
    const Text digits(text, std::remove(text, mark, '.'));
    return {*parseInteger(digits), static_cast<int>(std::ssize(digits) - std::signbit(value) - 1 - exponent)};
}

Decimal roundedTo(Decimal value, int places, Rounding rounding) {
    return value.scale <= places
               ? value
               : Decimal{dropDigits(value.unscaled, value.scale - places, rounding), places};
}

void addRounding(Registry& registry) {
    registry.add("round(number[, places])",
                 "The number rounded to that many decimal places, with halves away from zero.",
                 [](Call& call) { return bindRound(call, Rounding::HalfUp); });
    registry.add("bround(number[, places])",
                 "The number rounded to that many decimal places, with halves to the even digit.",
                 [](Call& call) { return bindRound(call, Rounding::HalfEven); });
    registry.add("floor(number)", "The largest whole number that is not above it.",
                 [](Call& call) { return bindWhole(call, Rounding::Floor); });
    registry.add("ceil(number)", "The smallest whole number that is not below it.",
                 [](Call& call) { return bindWhole(call, Rounding::Ceiling); });
    registry.addAlias("ceiling", "ceil");
    registry.add("trunc(number[, places] | date, unit)",
                 "A number cut to that many decimal places; or the first day of a date's 'MM', 'Q' or "
                 "'YYYY', as a string.",
                 bindTrunc);
}

} // namespace skep
