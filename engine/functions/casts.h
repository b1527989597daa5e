#pragma once

#include "functions/bound.h"

namespace skep {

/// Converts values as CAST does; one that does not fit becomes NULL. Types that cannot be cast are a semantic
/// Error.
Kernel castKernel(const DataType& from, const DataType& to);

Column castColumn(const ColumnPtr& column, const DataType& type);

/// Java's conversion to an integer of that many bits: towards zero, and no further than the ends of the
/// range.
int64_t saturatedInteger(double value, int bits = 64);

} // namespace skep
