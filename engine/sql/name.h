#pragma once

#include "types/error.h"

#include <optional>
#include <vector>

namespace skep::sql {

/// An identifier, without its backticks. An optional one that was left out is empty.
struct Name {
    std::string text;    // in lower case
    std::string written; // in the user's case, for paths and patterns
    Span span;
    bool quoted = false;

    bool empty() const { return text.empty(); }
};

using Names = std::vector<Name>;

/// `table`, `database.table`, hive.database.table, dfs.`path` or dfs.workspace.`path`.
/// Statements other than queries have two parts at most.
struct TableName {
    Names parts;
    Span span;

    bool empty() const { return parts.empty(); }
    const std::string& table() const { return parts.back().text; }

    /// The part before the last, or else `current`.
    const std::string& database(const std::string& current) const {
        return parts.size() > 1 ? parts[parts.size() - 2].text : current;
    }
};

} // namespace skep::sql
