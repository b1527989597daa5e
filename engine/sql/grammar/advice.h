#pragma once

#include "sql/lexer.h"

namespace skep::sql {

/// Where the parser could go no further.
struct DeadEnd {
    Token previous;
    Token found;
    std::span<const std::string_view> tried; // the phrases that would have led on
    bool complete = false;                   // what came before was whole: its end or a ')' was expected
};

/// A guess at what the user meant, as a sentence after a space; or nothing.
std::string adviceAt(const DeadEnd& deadEnd);

bool startsStatement(std::string_view word);

} // namespace skep::sql
