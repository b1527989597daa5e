#include "support/workbench.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>

namespace skep::test {
namespace {

/// `piece(1)`, `piece(2)`... `piece(count)` with a separator between them.
std::string chain(int count, std::string_view separator, const std::function<std::string(int)>& piece) {
    std::string text = piece(1);
    for (int i = 2; i <= count; ++i)
        text.append(separator).append(piece(i));
    return text;
}

class Binder : public testing::Test {
protected:
    Binder() {
        bench.rows("CREATE TABLE staff (id INT, name STRING, dept INT, pay BIGINT);"
                   "CREATE TABLE depts (dept INT, title STRING) PARTITIONED BY (ds STRING, site STRING);"
                   "INSERT INTO staff VALUES (1, 'Ada', 10, 900), (2, 'Bo', 10, 500), (3, 'Cy', 20, 400)");
    }

    /// The statement fails at `place` with a message that contains `words`.
    void expectRefusal(const std::string& sql, std::string_view place, std::string_view words) {
        const auto failure = bench.run(sql).failure;
        ASSERT_TRUE(failure) << sql.substr(0, 200);
        EXPECT_NE(failure->text().find(words), std::string::npos) << failure->text();
        if (!place.empty()) {
            const Span span = failure->error.span;
            EXPECT_EQ(sql.substr(span.begin, span.end - span.begin), place) << sql;
        }
    }

    Workbench bench;
};

TEST_F(Binder, SuggestsTheNearName) {
    expectRefusal("SELECT nmae FROM staff", "nmae", "Did you mean 'name'?");
    expectRefusal("SELECT s.pya FROM staff s", "s.pya", "Did you mean 'pay'?");
    expectRefusal("SELECT staf.id FROM staff", "staf", "Did you mean 'staff'?");
    expectRefusal("SELECT * FROM stafff", "stafff", "Did you mean 'staff'?");
    expectRefusal("SELECT * FROM defualt.staff", "defualt.staff", "Did you mean 'default'?");
    expectRefusal("WITH totals AS (SELECT 1) SELECT * FROM total", "total", "Did you mean 'totals'?");
    expectRefusal("SELECT sum(pay) OVER wni FROM staff WINDOW win AS (ORDER BY id)", "wni", "'win'");
    expectRefusal("INSERT INTO staff (id, naem) VALUES (1, 'x')", "naem", "Did you mean 'name'?");
    expectRefusal("SELECT salary FROM staff", "salary", "The columns are id, name, dept, pay.");
}

TEST_F(Binder, NamesTheCauseAtItsPlace) {
    expectRefusal("SELECT dept FROM staff s JOIN depts d ON s.id = 1", "dept", "write s.dept or d.dept");
    expectRefusal("SELECT id, upper(name) FROM staff GROUP BY id", "name", "'name' is not in GROUP BY");
    expectRefusal("SELECT pay * 2 AS twice FROM staff WHERE twice > 1", "twice", "alias of the select list");
    expectRefusal("SELECT id FROM staff WHERE max(pay) > 1", "max(pay)", "HAVING");
    expectRefusal("SELECT id FROM staff WHERE rank() OVER () = 1", "rank() OVER ()", "QUALIFY");
    expectRefusal("SELECT id FROM staff WHERE pay", "pay", "needs a condition");
    expectRefusal("SELECT d.title FROM staff LEFT SEMI JOIN depts d ON true", "d", "SEMI");
    expectRefusal("SELECT DISTINCT name FROM staff ORDER BY pay", "pay", "what is selected");
    expectRefusal("SELECT 1 UNION ALL SELECT 1, 2", "SELECT 1, 2", "the first has 1 and this one has 2");
    expectRefusal("WITH t AS (SELECT * FROM t) SELECT * FROM t", "t", "no recursive queries");
    expectRefusal("SELECT id FROM staff WHERE pay = name", "pay = name", "BIGINT with a STRING");
    expectRefusal("SELECT * FROM (SELECT 1)", "(SELECT 1)", "needs an alias");
    expectRefusal("SELECT 128Y", "128Y", "does not fit a TINYINT");
    expectRefusal("INSERT INTO depts PARTITION (ds, site) SELECT 1, 'a', 'b', 'c'", "PARTITION (ds, site)",
                  "nonstrict");
    expectRefusal("INSERT INTO depts PARTITION (ds='x') SELECT 1, 'a'", "PARTITION (ds='x')",
                  "leaves out 'site'");
}

TEST_F(Binder, BlamesABrokenViewWhereItIsUsed) {
    bench.rows("CREATE VIEW titles AS SELECT title FROM depts; DROP TABLE depts");
    expectRefusal("SELECT * FROM titles", "titles", "In view titles: There is no table 'depts'");
}

TEST_F(Binder, RefusesAViewThatCouldNotBeRead) {
    expectRefusal("CREATE VIEW v (a, b) AS SELECT * FROM (SELECT id, id FROM staff) t", "", "ambiguous");
}

TEST_F(Binder, RefusesACorrelationThatItCannotJoin) {
    expectRefusal("SELECT (SELECT count(*) FROM staff x FULL JOIN staff y ON x.id = s.id) FROM staff s", "",
                  "inside a FULL JOIN");
    expectRefusal("SELECT (SELECT count(*) FROM staff WHERE pay > r) FROM (SELECT rand() r FROM staff) t", "",
                  "random values");
}

TEST_F(Binder, TakesGeneratedSql) {
    auto number = [](int i) { return std::to_string(i + 1); };
    EXPECT_EQ(bench.rows("SELECT count(*) FROM staff WHERE id IN (" + chain(100'000, ",", number) + ")"),
              Lines{"2"});
    EXPECT_EQ(bench.rows("SELECT count(*) FROM staff WHERE " +
                         chain(5000, " OR ", [](int i) { return fmt::format("pay = {}", 500 + i); })),
              Lines{"1"});
    EXPECT_EQ(bench.rows("SELECT max(CASE " +
                         chain(5000, " ", [](int i) { return fmt::format("WHEN pay = {} THEN {}", i, -i); }) +
                         " END) FROM staff"),
              Lines{"-400"});
    auto branch = [](int i) { return fmt::format("SELECT id + {} AS n FROM staff", i); };
    EXPECT_EQ(bench.rows("SELECT count(*) FROM (" + chain(500, " UNION ALL ", branch) + ") t"),
              Lines{"1500"});
    EXPECT_EQ(bench.rows("SELECT count(*) FROM (" + chain(500, " UNION ", branch) + ") t"), Lines{"502"});
    EXPECT_EQ(bench.rows("SELECT c2000 FROM (SELECT " +
                         chain(2000, ",", [](int i) { return fmt::format("sum(pay + {0}) AS c{0}", i); }) +
                         " FROM staff) t"),
              Lines{"7800"});
}

TEST_F(Binder, RefusesExpansionsThatDouble) {
    auto twice = [](int i) {
        return fmt::format("t{0} AS (SELECT * FROM t{1} UNION ALL SELECT * FROM t{1})", i, i - 1);
    };
    expectRefusal("WITH t0 AS (SELECT 1), " + chain(60, ",", twice) + " SELECT * FROM t60", "", "too large");

    bench.rows("CREATE TEMPORARY MACRO twice(x INT) x + x");
    auto opening = [](int) { return "twice("; };
    expectRefusal("SELECT " + chain(60, "", opening) + "id" + std::string(60, ')') + " FROM staff", "",
                  "too large");

    auto notIn = [](int) { return "SELECT id FROM staff WHERE id NOT IN ("; };
    expectRefusal(chain(60, "", notIn) + "SELECT 1" + std::string(60, ')'), "", "too large");
}

TEST_F(Binder, LimitsChains) {
    auto with = [](int length) {
        auto link = [](int i) { return fmt::format("t{} AS (SELECT n + 1 AS n FROM t{})", i, i - 1); };
        return fmt::format("WITH t0 AS (SELECT 0 n), {} SELECT * FROM t{}", chain(length, ",", link), length);
    };
    EXPECT_EQ(bench.rows(with(400)), Lines{"400"});
    expectRefusal(with(5000), "", "nests more than 1000 levels");
    expectRefusal("SELECT " + chain(3000, ",", [](int) { return "(SELECT 1)"; }), "", "more than 2000 joins");
}

} // namespace
} // namespace skep::test
