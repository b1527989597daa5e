#pragma once

#include "session/connection.h"

namespace skep {

/// What the word that ends a statement's text may become: after SET a setting, and otherwise a keyword, a
/// function, a table, or a column of a table that the text names. Keywords follow the word's case.
std::vector<std::string> completions(std::string_view statement, std::string_view word,
                                     Connection& connection);

} // namespace skep
