#include "functions/scalar/plain_digits.h"

#include "functions/scalar/size_limit.h"

namespace skep {

PlainDigits plainDigits(Decimal value, size_t places) {
    requireStringSize(static_cast<double>(places));
    std::string digits;
    if (value.unscaled != 0) {
        appendDecimal(digits, {value.unscaled < 0 ? -value.unscaled : value.unscaled, 0});
        digits.append(places - value.scale, '0');
    }
    if (digits.size() < places)
        digits.insert(0, places - digits.size(), '0');
    return {digits.substr(0, digits.size() - places), digits.substr(digits.size() - places)};
}

std::string grouped(std::string_view digits, size_t size) {
    std::string text;
    for (size_t i = 0; i < digits.size(); ++i) {
        if (i > 0 && size > 0 && (digits.size() - i) % size == 0)
            text += ',';
        text += digits[i];
    }
    return text;
}

int exponentOf(Decimal value) {
    return value.unscaled == 0 ? 0 : countDigits(value.unscaled) - 1 - value.scale;
}

} // namespace skep
