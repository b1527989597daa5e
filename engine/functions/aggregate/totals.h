#pragma once

#include "functions/call.h"

namespace skep {

BoundAggregate bindCount(Call& call);

/// The mean of one of a call's arguments, which its accumulator is given alone.
BoundAggregate bindAverageOf(Call& call, size_t index);

} // namespace skep
