#pragma once

#include "plan/operator.h"

// Guesses of sizes, by the rules of thumb that Hive uses when it has no statistics of columns.

namespace skep {

/// The share of rows that pass a filter.
double selectivityOf(const Expr& predicate);

/// The counted rows, or else the bytes over the usual width of a row.
double estimatedRows(const TableScan& scan);

} // namespace skep
