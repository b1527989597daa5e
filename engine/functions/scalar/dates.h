#pragma once

#include "functions/call.h"

namespace skep {

/// `trunc(date, unit)`.
BoundFunction bindDateTruncation(Call& call);

/// Takes an argument as a timestamp. A string that is not one may still start with a date.
void takeLenientTimestamp(Call& call, size_t index);

} // namespace skep
