#pragma once

#include "functions/bound.h"

namespace skep {

/// `a = b` for two values of the given type.
Kernel equalityKernel(const DataType& type);

} // namespace skep
