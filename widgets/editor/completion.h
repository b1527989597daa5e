#pragma once

#include "catalog/table.h"
#include "types/error.h"

#include <QString>

#include <functional>
#include <map>

namespace skep::ui {

/// The names of a warehouse that the window has loaded so far.
struct Vocabulary {
    std::string currentDatabase;
    std::map<std::string, std::vector<TablePtr>> databases;
};

using VocabularySource = std::function<Vocabulary()>;

struct Suggestion {
    QString text;
    QString detail;
};

struct Completions {
    Span replaced;
    std::vector<Suggestion> suggestions; // the likeliest first
};

/// What may stand at the cursor: settings after SET, tables after FROM, a table's columns after its alias,
/// and elsewhere the columns of the statement's tables, functions and keywords.
Completions completionsAt(std::string_view script, size_t cursor, const Vocabulary& vocabulary);

/// The name, in backticks if it needs them.
QString quotedName(std::string_view name);

} // namespace skep::ui
