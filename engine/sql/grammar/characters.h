#pragma once

#include "sql/lexer.h"

namespace skep::sql {

/// Throws if the token can be part of no statement: a stray character, an open quote, text that is not UTF-8.
void checkToken(const Token& token);

/// Throws if the text holds a character that only looks like one of HiveQL's.
void refuseLookAlikes(std::string_view text, Span span);

/// The value of a string token, by Hive's rules for backslashes.
std::string unescapeString(std::string_view quoted);

std::string unquoteName(std::string_view quoted);

} // namespace skep::sql
