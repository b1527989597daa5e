#pragma once

#include "types/decimal.h"

// What printf() and format_number() share.

namespace skep {

/// The digits of a number's magnitude, on each side of its point. Below 1 there are none before it.
struct PlainDigits {
    std::string whole;
    std::string fraction;
};

/// With exactly `places` digits of fraction, for a value of any scale that has no more than that.
PlainDigits plainDigits(Decimal value, size_t places);

/// With a comma between each `size` digits, counted from the end.
std::string grouped(std::string_view digits, size_t size = 3);

/// The power of ten of the first digit; 0 for zero.
int exponentOf(Decimal value);

} // namespace skep
