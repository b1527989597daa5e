#pragma once

#include "sql/statement.h"

// Each of these reads the whole text, or throws a syntax Error. Spans count from the text's start.

namespace skep::sql {

/// One statement, with no semicolon after it and with its variables replaced.
Statement parseStatement(std::string_view text);

/// The text of a view.
QueryPtr parseQuery(std::string_view text);

/// A type such as `map<string,decimal(10,2)>`.
DataType parseType(std::string_view text);

} // namespace skep::sql
