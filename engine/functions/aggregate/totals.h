#pragma once

#include "functions/call.h"

namespace skep {

/// Takes a number, a string or a timestamp (as seconds) as a DOUBLE.
void takeMeasure(Call& call, size_t index);

BoundAggregate bindCount(Call& call);

/// The mean of one of a call's arguments, which its accumulator is given alone.
BoundAggregate bindAverageOf(Call& call, size_t index);

} // namespace skep
