#pragma once

#include "types/error.h"

#include <vector>

namespace skep::sql {

/// The statements of a script, each from its first token to its last, without the semicolon.
/// Those that hold only comments are left out. It never throws.
std::vector<Span> splitScript(std::string_view script);

/// Whether the text ends in a semicolon that closes a statement, or holds no statement at all.
bool isComplete(std::string_view script);

/// `quit` or `exit`, which ends a script.
bool isFarewell(std::string_view statement);

/// Counted from 1; a column counts characters.
struct Position {
    int line = 1;
    int column = 1;
};

Position positionOf(std::string_view script, size_t offset);

} // namespace skep::sql
