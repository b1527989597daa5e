// Programs write statements far wider than people do. They must run, and deep ones must never overflow.

#include "sql/limits.h"
#include "support/workbench.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace skep::test {
namespace {

/// The pattern for 0, 1, 2... as its `{0}`, joined.
std::string series(int count, std::string_view pattern, std::string_view separator = "") {
    std::string text;
    for (int i = 0; i < count; ++i)
        text.append(i == 0 ? "" : separator).append(fmt::format(fmt::runtime(pattern), i, i + 1));
    return text;
}

class GeneratedSql : public testing::Test, protected Workbench {
protected:
    GeneratedSql() {
        rows("CREATE TABLE t (n INT); INSERT INTO t VALUES (3), (4999), (70000), (-1), (NULL)");
    }
};

TEST_F(GeneratedSql, HundredThousandValuesInAList) {
    EXPECT_EQ(rows("SELECT count(*) FROM t WHERE n IN (" + series(100'000, "{0}", ",") + ")"), Lines{"3"});
    EXPECT_EQ(rows("SELECT n FROM t WHERE concat(n) NOT IN (" + series(100'000, "'{0}'", ",") + ")"),
              Lines{"-1"});
}

TEST_F(GeneratedSql, FiveThousandConditions) {
    EXPECT_EQ(rows("SELECT count(*) FROM t WHERE " + series(5000, "n = {0}", " OR ")), Lines{"2"});
    EXPECT_EQ(rows("SELECT count(*) FROM t WHERE " + series(5000, "n <> {0}", " AND ")), Lines{"2"});
    EXPECT_EQ(rows("SELECT sum(CASE " + series(5000, "WHEN n = {0} THEN {1} ") + "END) FROM t"),
              Lines{"5004"});
}

TEST_F(GeneratedSql, FiveHundredBranchesOfAUnion) {
    EXPECT_EQ(rows("SELECT count(*), max(b) FROM (" +
                   series(500, "SELECT n, {0} AS b FROM t", " UNION ALL ") + ") u"),
              Lines{"2500\t499"});
}

TEST_F(GeneratedSql, TwoThousandColumns) {
    rows("CREATE TABLE wide AS SELECT " + series(2000, "n + {0} AS c{0}", ",") + " FROM t");
    EXPECT_EQ(rows("SELECT DISTINCT * FROM wide WHERE c0 = -1"), Lines{"-1\t" + series(1999, "{0}", "\t")});
    EXPECT_EQ(rows("SELECT " + series(2000, "count(c{0})", ",") + " FROM wide"),
              Lines{series(2000, "4", "\t")});
}

TEST_F(GeneratedSql, NestingRunsUpToItsLimit) {
    const int depth = sql::maxNesting - 10;
    EXPECT_EQ(rows("SELECT " + series(depth, "abs(") + "n" + series(depth, ")") + " FROM t WHERE n < 0"),
              Lines{"1"});
    EXPECT_EQ(rows("SELECT n" + series(depth, " + n") + " FROM t WHERE n < 0"),
              Lines{std::to_string(-depth - 1)});

    const int subqueries = depth / 2;
    EXPECT_EQ(rows(series(subqueries, "SELECT n + 1 AS n FROM (") + "SELECT n FROM t WHERE n < 0" +
                   series(subqueries, ") s")),
              Lines{std::to_string(subqueries - 1)});
}

TEST_F(GeneratedSql, ChainsThatNestOnlyByNameAreRefusedToo) {
    EXPECT_NE(error("WITH c0 AS (SELECT n FROM t), " + series(20'000, "c{1} AS (SELECT n FROM c{0})", ",") +
                    " SELECT * FROM c20000"),
              "");
    EXPECT_NE(error("WITH c0 AS (SELECT n FROM t), " +
                    series(60, "c{1} AS (SELECT n FROM c{0} UNION ALL SELECT n FROM c{0})", ",") +
                    " SELECT count(*) FROM c60"),
              "");
    EXPECT_NE(error("CREATE TEMPORARY MACRO m0(x INT) x; " +
                    series(2000, "CREATE TEMPORARY MACRO m{1}(x INT) m{0}(x) + x;") +
                    " SELECT m2000(n) FROM t"),
              "");
}

} // namespace
} // namespace skep::test
