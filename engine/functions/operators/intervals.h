#pragma once

#include "functions/call.h"

namespace skep {

bool isInterval(const DataType& type);

/// A date, a timestamp or an interval.
bool isTemporal(const DataType& type);

/// `a + b` or `a - b`, by `sign`, where one of them is temporal.
BoundFunction bindTemporalSum(Call& call, int sign);

} // namespace skep
