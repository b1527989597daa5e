#pragma once

#include "session/import/import.h"

// Numbers and dates as people and spreadsheets spell them.

namespace skep {

struct NumberCell {
    int wholeDigits = 0;
    int scale = 0;
    bool finite = true;
    bool whole = true; // as `12.0` is
};

/// Replaces `plain` with Hive's spelling. Takes separators of thousands, exponents, and the minus signs of
/// typographers and accountants. A leading zero or plus marks a code or a telephone number, which is text.
std::optional<NumberCell> readNumberCell(std::string_view cell, char decimalMark, std::string& plain);

struct TimeCell {
    Int128 timestamp = 0; // in UTC, if the cell has an offset
    bool hasTime = false;
    bool hasOffset = false;
};

/// The year has four digits. `order` counts only where it comes last, after two numbers and not points.
std::optional<TimeCell> readTimeCell(std::string_view cell, DateOrder order);

/// Whether it looks like `$12.50`, `7%` or `3 kg`.
bool isQuantityCell(std::string_view cell);

bool isBooleanCell(std::string_view cell);

/// Nothing, or Hive's `\N`.
inline bool isBlankCell(std::string_view cell) { return cell.empty() || cell == "\\N"; }

/// `NULL`, `n/a` and the like, which are NULL among numbers and dates, and text among text.
bool isMissingMark(std::string_view cell);

} // namespace skep
