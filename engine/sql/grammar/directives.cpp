#include "sql/grammar/advice.h"
#include "sql/grammar/characters.h"
#include "sql/grammar/grammar.h"
#include "types/spelling.h"

namespace skep::sql::grammar {
namespace {

using Kind = Token::Kind;

/// The tokens of a statement, run together into words wherever nothing stands between them.
struct Word {
    std::string text;
    std::string_view spaceBefore;
    Span span;
};

std::vector<Word> wordsOf(std::string_view text) {
    std::vector<Word> words;
    Lexer lexer(text);
    uint32_t end = 0;
    for (Token token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
        checkToken(token);
        const std::string_view space = text.substr(end, token.span.begin - end);
        end = token.span.end;
        if (token.kind == Kind::Comment || token.kind == Kind::Hint)
            continue;
        if (words.empty() || words.back().span.end != token.span.begin)
            words.push_back({"", space, token.span});
        words.back().text += token.text == "\\;" ? ";" : token.text;
        words.back().span.end = end;
    }
    return words;
}

using Words = std::span<const Word>;

std::string joined(Words words) {
    std::string text;
    for (const Word& word : words)
        text += std::string(text.empty() ? "" : word.spaceBefore) + word.text;
    return text;
}

std::string trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(space) + 1));
}

std::string withoutQuotes(const std::string& path) {
    const bool quoted = path.size() > 1 && path.front() == path.back() && (path[0] == '\'' || path[0] == '"');
    return quoted ? path.substr(1, path.size() - 2) : path;
}

/// A value is any text, so a SET that lacks its semicolon would quietly swallow the next statement.
void refuseRunOn(Words words) {
    std::string before;
    for (const Word& word : words) {
        if (word.text.ends_with("；"))
            refuseLookAlikes("；", word.span);
        const size_t equals = before.find('=');
        const std::string value = equals == std::string::npos ? "" : trimmed(before.substr(equals + 1));
        if (value.find(' ') != std::string::npos)
            return; // a value of several words may be a query
        if (!value.empty() && value != "(" && word.spaceBefore.find('\n') != std::string_view::npos &&
            startsStatement(word.text))
            throw syntaxError("Is a semicolon missing before this? It would be part of the value of SET.",
                              word.span);
        before += " " + word.text;
    }
}

Set set(Words words) {
    const std::string text = joined(words);
    if (text.empty() || text == "-v")
        return {.verbose = !text.empty()};
    const size_t equals = text.find('=');
    Set set{trimmed(text.substr(0, equals))};
    const Span span{words.front().span.begin, words.back().span.end};
    if (set.name.empty() || set.name.find_first_of(" \t\r\n") != std::string::npos)
        throw syntaxError("Expected SET name=value, or SET name to see its value.", span);
    refuseLookAlikes(set.name, span); // a full-width equals sign would quietly become part of the name
    refuseRunOn(words);
    if (equals != std::string::npos)
        set.value = trimmed(text.substr(equals + 1));
    return set;
}

Resources resources(Resources::Action action, Words words, Span span) {
    Resources resources{action};
    const std::string kind = words.empty() ? "" : upperCase(words.front().text);
    if (kind == "FROM" && action == Resources::Action::Delete)
        throw semanticError("DELETE needs transactional tables, which are not supported. "
                            "Keep the other rows with INSERT OVERWRITE.",
                            span);
    if (kind == "JAR" || kind == "JARS")
        resources.kind = Resources::Kind::Jar;
    else if (kind == "ARCHIVE" || kind == "ARCHIVES")
        resources.kind = Resources::Kind::Archive;
    else if (kind != "FILE" && kind != "FILES")
        throw syntaxError("Expected FILE, JAR or ARCHIVE after this word.", span);
    for (const Word& word : words.subspan(1))
        resources.paths.push_back(withoutQuotes(word.text));
    if (resources.paths.empty() && action == Resources::Action::Add)
        throw syntaxError("Expected a path after this word.", words.front().span);
    return resources;
}

Reset reset(Words words) {
    Reset reset;
    for (const Word& word : words)
        if (word.text != "-d")
            reset.names.push_back(word.text);
    return reset;
}

} // namespace

std::optional<Statement> directive(std::string_view text) {
    Lexer lexer(text);
    Token first = lexer.next();
    while (first.kind == Kind::Comment || first.kind == Kind::Hint)
        first = lexer.next();
    if (!lexer.inFreeText())
        return std::nullopt;
    const std::string keyword = upperCase(first.text);
    if (keyword == "!" || keyword == "DFS")
        throw semanticError(
            "Shell and dfs commands are not supported. Tables are plain folders, so use a terminal.",
            first.span);

    const std::vector<Word> all = wordsOf(text);
    if (all.front().span != first.span) {
        refuseLookAlikes(all.front().text, all.front().span);
        throw syntaxError("Expected a plain space after " + keyword + ".", all.front().span);
    }
    const Words words = Words(all).subspan(1);
    if (keyword == "SET")
        return Statement{set(words)};
    if (keyword == "RESET")
        return Statement{reset(words)};
    if (keyword == "SOURCE" && words.empty())
        throw syntaxError("Expected a path after SOURCE.", first.span);
    if (keyword == "SOURCE")
        return Statement{Source{withoutQuotes(joined(words))}};
    using enum Resources::Action;
    return Statement{resources(keyword == "ADD"    ? Add
                               : keyword == "LIST" ? List
                                                   : Delete,
                               words, first.span)};
}

} // namespace skep::sql::grammar
