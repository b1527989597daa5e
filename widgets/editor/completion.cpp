#include "widgets/editor/completion.h"

#include "functions/context.h"
#include "settings/settings.h"
#include "sql/lexer.h"
#include "types/spelling.h"
#include "widgets/common/text.h"

#include <QObject>

#include <algorithm>

namespace skep::ui {
namespace {

using Kind = sql::Token::Kind;
using Suggestions = std::vector<Suggestion>;

bool isNameByte(char c) { return c == '_' || (c > 0 && QChar::isLetterOrNumber(c)); }

/// The tokens of the statement that holds the cursor.
class Context {
public:
    Context(std::string_view script, size_t cursor) {
        sql::Lexer lexer(script);
        for (sql::Token token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
            const bool couldGoOn =
                !token.closed || token.text.starts_with("--") || token.kind == Kind::Number;
            if (token.kind != Kind::Word && token.span.begin < cursor && cursor < token.span.end + couldGoOn)
                inLiteral = true;
            if (token.text == ";" && token.span.begin >= cursor)
                break;
            if (token.text == ";")
                tokens_.clear();
            else if (token.kind != Kind::Comment && token.kind != Kind::Hint)
                tokens_.push_back(token);
        }
    }

    int size() const { return std::ssize(tokens_); }

    /// In lower case and without backticks; empty out of range.
    std::string word(int index) const {
        if (index < 0 || index >= size())
            return {};
        std::string text = lowerCase(tokens_[index].text);
        std::erase(text, '`');
        return text;
    }

    /// The last token that ends by the position, or -1.
    int before(size_t position) const {
        return std::ranges::count_if(tokens_,
                                     [&](const sql::Token& token) { return token.span.end <= position; }) -
               1;
    }

    bool inLiteral = false;

private:
    std::vector<sql::Token> tokens_;
};

bool precedesTable(const std::string& word) {
    constexpr std::array words{"from", "join", "table", "into", "describe", "desc", "partitions"};
    return std::ranges::count(words, word) > 0;
}

std::span<const TablePtr> tablesOf(const Vocabulary& vocabulary, const std::string& database) {
    const auto found = vocabulary.databases.find(database);
    return found == vocabulary.databases.end() ? std::span<const TablePtr>() : found->second;
}

/// The tables that the statement names; with a qualifier, only those of that name or alias.
std::vector<TablePtr> tablesInScope(const Context& context, const Vocabulary& vocabulary,
                                    const std::string& qualifier) {
    std::vector<TablePtr> found;
    for (int i = 1; i < context.size(); ++i) {
        if (!precedesTable(context.word(i - 1)) && context.word(i - 1) != ",")
            continue;
        const bool qualified = context.word(i + 1) == ".";
        const int at = qualified ? i + 2 : i;
        const std::string name = context.word(at);
        const std::string alias = context.word(context.word(at + 1) == "as" ? at + 2 : at + 1);
        if (!qualifier.empty() && qualifier != name && qualifier != alias)
            continue;
        for (const TablePtr& table :
             tablesOf(vocabulary, qualified ? context.word(i) : vocabulary.currentDatabase))
            if (table->name == name && std::ranges::count(found, table) == 0)
                found.push_back(table);
    }
    return found;
}

void addColumns(Suggestions& all, const std::vector<TablePtr>& tables) {
    for (const TablePtr& table : tables)
        for (const auto* columns : {&table->columns, &table->partitionColumns})
            for (const TableColumn& column : *columns)
                all.push_back({quotedName(column.name), fromUtf8(column.type.name() + " · " + table->name)});
}

void addTables(Suggestions& all, std::span<const TablePtr> tables) {
    for (const TablePtr& table : tables)
        all.push_back({quotedName(table->name),
                       table->kind == Table::Kind::View ? QObject::tr("view") : QObject::tr("table")});
}

void addDatabases(Suggestions& all, const Vocabulary& vocabulary) {
    for (const auto& [name, tables] : vocabulary.databases)
        all.push_back({quotedName(name), QObject::tr("database")});
}

void addLanguage(Suggestions& all) {
    for (const FunctionHelp& function : listFunctions())
        if (!sql::isReserved(function.name) && isNameByte(function.name.front()))
            all.push_back({fromUtf8(function.name), fromUtf8(function.signature + " · " + function.summary)});
    for (const std::string_view keyword : sql::keywords())
        all.push_back({fromUtf8(keyword), {}});
}

Suggestions settingNames() {
    Suggestions all;
    for (const SettingInfo& info : settingTable())
        all.push_back({fromUtf8(info.name), fromUtf8(info.help)});
    return all;
}

Suggestions namesAfter(int previous, const Context& context, const Vocabulary& vocabulary) {
    Suggestions all;
    const std::string word = context.word(previous);
    if (word == ".") {
        addColumns(all, tablesInScope(context, vocabulary, context.word(previous - 1)));
        addTables(all, tablesOf(vocabulary, context.word(previous - 1)));
    } else if (word == "use") {
        addDatabases(all, vocabulary);
    } else if (precedesTable(word) && (word != "desc" || previous == 0)) {
        addTables(all, tablesOf(vocabulary, vocabulary.currentDatabase));
        addDatabases(all, vocabulary);
    } else {
        addColumns(all, tablesInScope(context, vocabulary, {}));
        addLanguage(all);
    }
    return all;
}

} // namespace

Completions completionsAt(std::string_view script, size_t cursor, const Vocabulary& vocabulary) {
    const Context context(script, cursor);
    if (context.inLiteral)
        return {};
    const bool setting = context.word(0) == "set" || context.word(0) == "reset";
    size_t begin = cursor;
    while (begin > 0 && (isNameByte(script[begin - 1]) || (setting && script[begin - 1] == '.')))
        --begin;
    const int previous = context.before(begin);
    if (setting && previous > 0)
        return {};
    Suggestions all = setting && previous == 0 ? settingNames() : namesAfter(previous, context, vocabulary);

    const QString typed = fromUtf8(script.substr(begin, cursor - begin));
    std::erase_if(all, [&](const Suggestion& one) { return !one.text.contains(typed, Qt::CaseInsensitive); });
    std::ranges::stable_partition(
        all, [&](const Suggestion& one) { return one.text.startsWith(typed, Qt::CaseInsensitive); });
    return {{static_cast<uint32_t>(begin), static_cast<uint32_t>(cursor)}, std::move(all)};
}

QString quotedName(std::string_view name) {
    const sql::Token token = sql::Lexer(name).next();
    const bool plain =
        token.kind == Kind::Word && token.text == name && !name.starts_with('_') && !sql::isReserved(name);
    return plain ? fromUtf8(name) : '`' + fromUtf8(name).replace('`', "``") + '`';
}

} // namespace skep::ui
