#include "sql/limits.h"
#include "sql/parser.h"
#include "sql/printer.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace skep::sql {
namespace {

std::string treeOf(const std::string& text) { return printTree(parseStatement(text)); }

/// `[the text at fault] the message`, or "" if the statement parses.
std::string refusalOf(const std::string& text) try {
    parseStatement(text);
    return "";
} catch (const Error& error) {
    return "[" + text.substr(error.span.begin, error.span.end - error.span.begin) + "] " + error.what();
}

std::string repeated(std::string_view text, int times) {
    std::string result;
    while (times-- > 0)
        result += text;
    return result;
}

TEST(Parser, PrintsATree) {
    EXPECT_EQ(treeOf("SELECT count(DISTINCT a) n FROM d.t WHERE b = 'x\\ty' LIMIT 3"), R"(TOK_QUERY
   TOK_FROM
      TOK_TABREF
         TOK_TABNAME
            d
            t
   TOK_SELECT
      TOK_SELEXPR
         TOK_FUNCTIONDI
            count
            TOK_TABLE_OR_COL
               a
         n
   TOK_WHERE
      =
         TOK_TABLE_OR_COL
            b
         'x\011y'
   TOK_LIMIT
      3
)");
}

TEST(Parser, ReadsEachSpellingAsItsPlainForm) {
    const std::pair<const char*, const char*> pairs[] = {
        {"a OR b AND NOT c = d", "a OR (b AND (NOT (c = d)))"},
        {"a | b & c || d + e * f ^ -g", "a | (b & (c || (d + (e * (f ^ (-g))))))"},
        {"a - b - c", "(a - b) - c"},
        {"a + b IS NULL", "(a + b) IS NULL"},
        {"a IS NULL = b IS NULL", "(a IS NULL) = (b IS NULL)"},
        {"a > b IS TRUE", "(a > b) <=> true"},
        {"a BETWEEN 1 AND 2 AND b", "(a BETWEEN 1 AND 2) AND b"},
        {"a IS DISTINCT FROM b", "NOT (a <=> b)"},
        {"! a != b", "NOT a <> b"},
        {"a LIKE ANY ('x', 'y')", "a LIKE 'x' OR a LIKE 'y'"},
        {"a <> ALL (SELECT 1)", "a NOT IN (SELECT 1)"},
        {"d + 2 DAYS", "d + INTERVAL 2 DAY"},
        {"trim(LEADING 'x' FROM s)", "ltrim(s, 'x')"},
        {"substring(s FROM 2 FOR 3)", "substring(s, 2, 3)"},
        {"extract(week FROM d)", "weekofyear(d)"},
        {"((SELECT 1) + 1)", "(SELECT 1) + 1"},
        {"'\\u4e2d\\ud83d\\ude00' \"\\101\"", "'中😀A'"},
        {"a FROM t ORDER BY (a DESC, b)", "a FROM t ORDER BY a DESC, b"},
        {"a FROM t GROUP BY (a, b)", "a FROM t GROUP BY a, b"},
        {"a FROM t GROUP BY ROLLUP (a, b)", "a FROM t GROUP BY a, b WITH ROLLUP"},
        {"a FROM t LIMIT 2, 3", "a FROM t LIMIT 3 OFFSET 2"},
        {"a FROM `d.t`", "a FROM d.t"},
        {"a FROM t ANTI JOIN u", "a FROM t LEFT ANTI JOIN u"},
        {"a FROM ((SELECT 1) UNION (SELECT 2)) t", "a FROM (SELECT 1 UNION DISTINCT SELECT 2) AS t"},
        {"date, user, t.order, 1 window FROM t", "`date`, `user`, t.`order`, 1 AS `window` FROM t"},
    };
    for (const auto& [written, plain] : pairs)
        EXPECT_EQ(treeOf(std::string("SELECT ") + written), treeOf(std::string("SELECT ") + plain));
    EXPECT_EQ(treeOf("FROM t INSERT INTO u SELECT a WHERE b"),
              treeOf("INSERT INTO TABLE u SELECT a FROM t WHERE b"));
    EXPECT_EQ(treeOf("FROM t MAP a USING 'cat'"), treeOf("SELECT TRANSFORM (a) USING 'cat' FROM t"));
}

TEST(Parser, ErrorsGiveThePlaceTheCauseAndTheCure) {
    const std::pair<const char*, const char*> cases[] = {
        {"SELEC a", "[SELEC] Expected a statement, but found 'SELEC'. Did you mean 'SELECT'?"},
        {"SELECT a FORM t", "[t] Expected the end of the statement, but found 't'. 'FORM' was read as a "
                            "name. Did you mean 'FROM'?"},
        {"SELECT a FROM t x WERE a",
         "[WERE] Expected the end of the statement, but found 'WERE'. Did you mean 'WHERE'?"},
        {"SELECT a, FROM t", "[FROM] Expected an expression, but found 'FROM'."},
        {"SELECT (a", "[a] Expected ')', but found the end of the statement."},
        {"SELECT a)", "[)] This ')' has no '(' before it."},
        {"SELECT 1\nSELECT 2",
         "[SELECT] Expected the end of the statement, but found 'SELECT'. Is a semicolon missing before it?"},
        {"SELECT a AS order",
         "[order] Expected an alias, but found the reserved word ORDER. As a name, write it `order`."},
        {"SELECT a b c FROM t", "[c] Expected the end of the statement, but found 'c'. Is a comma missing?"},
        {"SELECT a && b", "[&] Expected an expression, but found '&'. HiveQL spells && as AND."},
        {"SELECT 1 LIMIT 1 WHERE a",
         "[WHERE] Expected the end of the statement, but found 'WHERE'. The clauses of a query come in this "
         "order: FROM with its joins, WHERE, GROUP BY, HAVING, ORDER BY, LIMIT."},
        {"SET a = 1\nSELECT 2",
         "[SELECT] Is a semicolon missing before this? It would be part of the value of SET."},
        {"SET a=1；\nSELECT 2",
         "[a=1；] '；' (U+FF1B) is a full-width semicolon. Type a plain semicolon in its place."},
        {"SET hivevar:q=\nSELECT 1 UNION\nSELECT 2", ""},
        {"SELECT 'a", "['a] This string has no closing quote."},
        {"SELECT ‘a’", "[‘] '‘' (U+2018) is a typographic quote. Type a straight quote (') in its place."},
        {"SELECT a，b", "[，] '，' (U+FF0C) is a full-width comma. Type a plain comma in its place."},
        {"SELECT\u00A0a", "[\u00A0] '\u00A0' (U+00A0) is a no-break space. Type a plain space in its place."},
        {"SET a＝1", "[a＝1] '＝' (U+FF1D) is a full-width character. Type its ASCII form in its place."},
        {"SELECT 'caf\xE9'", "['caf\xE9'] This text is not in UTF-8. Save the script as UTF-8."},
        {"SELECT ${day}", "[${day}] The variable ${day} has no value. Give it one with SET or --hivevar."},
        {"CREATE TABLE t (a STRNG)", "[STRNG] Expected a type, but found 'STRNG'. Did you mean 'STRING'?"},
        {"CREATE TABLE t (a DECIMAL(39))",
         "[DECIMAL(39)] The precision of a DECIMAL must be from 1 to 38, not 39."},
        {"SELECT 1 LIMIT 99999999999999999999",
         "[99999999999999999999] 99999999999999999999 is too large for a number of rows."},
        {"SELECT * FROM a NATURAL JOIN b",
         "[NATURAL] NATURAL JOIN is not part of HiveQL. Name the columns with USING."},
        {"GRANT ALL ON t TO u", "[GRANT] GRANT is not supported."},
    };
    for (const auto& [text, refusal] : cases)
        EXPECT_EQ(refusalOf(text), refusal);
}

TEST(Parser, DropsOnlyConstraintsThatNeedNoEnforcing) {
    const Statement statement = parseStatement("CREATE TABLE t (a INT NOT NULL DISABLE, unique INT, "
                                               "CONSTRAINT k PRIMARY KEY (a) DISABLE NOVALIDATE RELY)");
    EXPECT_EQ(std::get<CreateTable>(std::get<Command>(statement.node)).columns.size(), 2U);
    EXPECT_TRUE(
        refusalOf("CREATE TABLE t (a INT NOT NULL)").starts_with("[NOT NULL] Constraints are not enforced."));
}

TEST(Parser, RefusesEveryKindOfDeepNesting) {
    const int deep = 100'000;
    for (const std::string& text : {
             "SELECT " + repeated("(", deep) + "1" + repeated(")", deep),
             "SELECT " + repeated("- ", deep) + "1",
             "SELECT " + repeated("f(", deep),
             "SELECT " + repeated("CASE WHEN ", deep),
             "SELECT 1" + repeated(" + 1", deep),
             "SELECT a" + repeated(".b", deep),
             "SELECT a" + repeated(" IS NULL", deep),
             "SELECT CAST(a AS " + repeated("ARRAY<", deep),
             "SELECT 1 FROM " + repeated("(", deep),
             "SELECT 1 FROM t" + repeated(" JOIN t", deep),
             "SELECT 1 FROM t" + repeated(" LATERAL VIEW f() v", deep),
             "SELECT 1" + repeated(" UNION SELECT 1 UNION ALL SELECT 1", deep),
             repeated("SELECT 1 FROM (", deep),
             repeated("WITH t AS (", deep),
             repeated("(", deep),
             // Each chain is short, but each is at the foot of the next.
             "SELECT " + repeated("(", 100) + "1" + repeated(repeated(" + 1", 100) + ")", 100),
         })
        EXPECT_NE(refusalOf(text).find("nested more than"), std::string::npos) << text.substr(0, 60);
}

TEST(Parser, ListsAreNotNesting) {
    const int many = 10 * maxNesting;
    for (const std::string& text :
         {"SELECT a" + repeated(" OR a = 1 AND b + 1 + 1 = 2", many), "SELECT a" + repeated(" || a", many),
          "SELECT a IN (1" + repeated(", 1", many) + ")",
          "SELECT CASE" + repeated(" WHEN a.b THEN 1", many) + " END",
          "SELECT 1" + repeated(" UNION ALL SELECT t.a FROM t JOIN u", many)})
        EXPECT_EQ(refusalOf(text), "") << text.substr(0, 60);
}

RC_GTEST_PROP(Parser, ParsesOrPointsInsideAnyDamagedStatement, ()) {
    auto text = *rc::gen::element<std::string>(
        "WITH t AS (SELECT /*+ MAPJOIN(b) */ a[1].x, sum(b) OVER (ORDER BY c ROWS 1 PRECEDING) FROM u JOIN v "
        "ON 1) FROM t SELECT *",
        "CREATE EXTERNAL TABLE t (a MAP<INT,CHAR(2)> COMMENT 'x\\u0041') PARTITIONED BY (d DATE) STORED AS "
        "ORC",
        "FROM t TABLESAMPLE (10M) INSERT OVERWRITE TABLE u PARTITION (a=-1, b) SELECT INTERVAL '1' DAY GROUP "
        "BY CUBE (a)",
        "ALTER TABLE t DROP IF EXISTS PARTITION (a<'1')", "SET hivevar:a = 'b' /* c */ d", "ADD FILES a 'b'");
    for (int cuts = *rc::gen::inRange(1, 4); cuts > 0 && !text.empty(); --cuts)
        text.erase(*rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size())), *rc::gen::inRange(1, 12));
    try {
        RC_ASSERT(parseStatement(text).span.end <= text.size());
    } catch (const Error& error) {
        RC_ASSERT(error.span.end <= text.size());
    }
}

} // namespace
} // namespace skep::sql
