#include "cli/completion.h"

#include "functions/context.h"
#include "sql/lexer.h"
#include "types/spelling.h"

#include <set>

namespace skep {
namespace {

using Names = std::set<std::string>;

Names wordsIn(std::string_view statement) {
    Names words;
    sql::Lexer lexer(statement);
    for (sql::Token token = lexer.next(); token.kind != sql::Token::Kind::End; token = lexer.next())
        words.insert(lowerCase(token.text));
    return words;
}

/// `qualifier` is what stands before the word's last dot, with the dot: a database, a table or an alias.
void addFromCatalog(Names& names, std::string_view statement, const std::string& qualifier,
                    Connection& connection) {
    const Names mentioned = wordsIn(statement);
    for (const std::string& database : connection.databases()) {
        const bool current = database == connection.currentDatabase();
        names.insert(database);
        if (!current && !mentioned.contains(database))
            continue;
        for (const std::string& name : connection.tables(database)) {
            if (current && qualifier.empty())
                names.insert(name);
            if (qualifier == database + ".")
                names.insert(qualifier + name);
            if (const TablePtr table = mentioned.contains(name) ? connection.table(database, name) : nullptr)
                for (const auto* columns : {&table->columns, &table->partitionColumns})
                    for (const TableColumn& column : *columns)
                        names.insert(qualifier + column.name);
        }
    }
}

} // namespace

std::vector<std::string> completions(std::string_view statement, std::string_view word,
                                     Connection& connection) {
    const std::string typed = lowerCase(word);
    Names names;
    const sql::Token first = sql::Lexer(statement).next();
    const bool setting = equalsIgnoringCase(first.text, "SET") || equalsIgnoringCase(first.text, "RESET");
    if (setting && !equalsIgnoringCase(first.text, word)) {
        for (const SettingInfo& info : settingTable()) {
            names.insert(info.name);
            names.insert(info.aliases.begin(), info.aliases.end());
        }
    } else {
        for (const std::string_view keyword : sql::keywords())
            names.insert(typed == word ? lowerCase(keyword) : std::string(keyword));
        for (const FunctionHelp& function : listFunctions())
            if (!sql::isKeyword(function.name))
                names.insert(function.name);
        addFromCatalog(names, statement, typed.substr(0, typed.rfind('.') + 1), connection);
    }
    std::erase_if(names, [&](const std::string& name) { return !lowerCase(name).starts_with(typed); });
    return {names.begin(), names.end()};
}

} // namespace skep
