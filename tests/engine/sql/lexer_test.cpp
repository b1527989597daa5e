#include "sql/lexer.h"
#include "sql/script.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace skep::sql {
namespace {

using Texts = std::vector<std::string_view>;
using enum Token::Kind;

std::vector<Token> tokensOf(std::string_view text) {
    std::vector<Token> tokens;
    Lexer lexer(text);
    for (Token token = lexer.next(); token.kind != End; token = lexer.next())
        tokens.push_back(token);
    return tokens;
}

Texts textsOf(std::string_view text) {
    Texts texts;
    for (const Token& token : tokensOf(text))
        texts.push_back(token.text);
    return texts;
}

Texts statementsOf(std::string_view script) {
    Texts statements;
    for (const Span span : splitScript(script))
        statements.push_back(script.substr(span.begin, span.end - span.begin));
    return statements;
}

TEST(Lexer, TellsTheKindsThatAnEditorColours) {
    std::vector<Token::Kind> kinds;
    for (const Token& token : tokensOf("select /*+ h */ `a``b` 'x\\'' 1.5e3 <=> ${v:${w}} -- c\n？"))
        kinds.push_back(token.kind);
    EXPECT_EQ(kinds,
              (std::vector{Word, Hint, QuotedName, String, Number, Symbol, Variable, Comment, Invalid}));
}

TEST(Lexer, NamesMayStartWithDigits) {
    EXPECT_EQ(textsOf("db.2013_sales 1st 10L .5 t.1x"),
              (Texts{"db", ".", "2013_sales", "1st", "10L", ".5", "t", ".", "1x"}));
}

TEST(Lexer, MarksWhatTheTextEndsIn) {
    for (const char* text : {"'a", "'a\\", "\"a", "`a", "/* a", "/*/", "${a"})
        EXPECT_FALSE(tokensOf(text).back().closed) << text;
}

RC_GTEST_PROP(Lexer, CoversAnyTextInOrder, ()) {
    const auto text = *rc::gen::container<std::string>(rc::gen::oneOf(
        rc::gen::elementOf(std::string("'\"`\\/*-+${}.;e1 \nSET")), rc::gen::arbitrary<char>()));
    uint32_t end = 0;
    for (const Token& token : tokensOf(text)) {
        RC_ASSERT(token.span.begin >= end);
        RC_ASSERT(token.span.end > token.span.begin);
        RC_ASSERT(text.substr(end, token.span.begin - end).find_first_not_of(" \t\n\v\f\r\xEF\xBB\xBF") ==
                  std::string::npos);
        end = token.span.end;
    }
    RC_ASSERT(end <= text.size());
}

TEST(Script, SplitsOnlyAtSemicolonsThatEndStatements) {
    EXPECT_EQ(
        statementsOf(
            "\xEF\xBB\xBF-- it's; a note\r\nSELECT ';', `;` /* ; */ FROM t -- ;\r\n;;\r\nSELECT 2\r\n-- end"),
        (Texts{"SELECT ';', `;` /* ; */ FROM t", "SELECT 2"}));
}

TEST(Script, ValuesOfSetAreFreeText) {
    EXPECT_EQ(statementsOf("SET a=/logs/*/x;\nSET b=it's;\nSET c=a--b; SET d=';' -- note\n; SELECT 'x'"),
              (Texts{"SET a=/logs/*/x", "SET b=it's", "SET c=a--b", "SET d=';'", "SELECT 'x'"}));
}

TEST(Script, KnowsWhenTheUserHasMoreToType) {
    for (const char* whole : {"", "-- note", "SELECT 1;", "SELECT 1; -- note"})
        EXPECT_TRUE(isComplete(whole)) << whole;
    for (const char* part : {"SELECT 1", "SELECT ';", "SELECT 1; /* ;", "SELECT 1 -- ;"})
        EXPECT_FALSE(isComplete(part)) << part;
}

TEST(Script, PositionsCountCharacters) {
    const std::string_view script = "\xEF\xBB\xBF"
                                    "a\r\n成都 b\rc";
    const auto place = [&](char c) {
        const Position position = positionOf(script, script.find(c));
        return std::pair(position.line, position.column);
    };
    EXPECT_EQ(place('a'), std::pair(1, 1));
    EXPECT_EQ(place('b'), std::pair(2, 4));
    EXPECT_EQ(place('c'), std::pair(3, 1));
}

} // namespace
} // namespace skep::sql
