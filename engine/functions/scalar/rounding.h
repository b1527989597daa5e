#pragma once

#include "types/decimal.h"

namespace skep {

/// A finite number by the digits that it prints. The scale is any integer: 1e100 is 1 at scale -100.
Decimal printedDecimal(double value);

/// With at most `places` digits after the point.
Decimal roundedTo(Decimal value, int places, Rounding rounding);

} // namespace skep
