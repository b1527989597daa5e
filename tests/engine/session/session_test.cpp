#include "support/workbench.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

namespace skep::test {
namespace {

std::string_view textAt(std::string_view script, Span span) {
    return script.substr(span.begin, span.end - span.begin);
}

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

bool lists(const Lines& lines, std::string_view line) {
    return std::ranges::find(lines, line) != lines.end();
}

class SessionTest : public testing::Test, protected Workbench {};

TEST_F(SessionTest, EachNamespaceHasItsVariables) {
    setenv("SKEP_TEST_CITY", "Oslo", 1);
    EXPECT_EQ(rows("SET hivevar:a=1; SET a=2; SET system:a=3; SET hivevar:name=a;"
                   "SELECT ${a}, ${hivevar:a}, ${hiveconf:a}, ${system:a}, '${env:SKEP_TEST_CITY}', "
                   "${hiveconf:${name}}, '${none}'"),
              Lines{"1\t1\t2\t3\tOslo\t2\t${none}"});
    EXPECT_TRUE(holds(error("SET env:HOME=x"), "read-only"));
    EXPECT_EQ(rows("SET hive.variable.substitute=false; SELECT '${a}'"), Lines{"${a}"});
}

TEST_F(SessionTest, VariablesThatGrowWithoutEndAreRefused) {
    EXPECT_TRUE(holds(error("SET hivevar:a=${a}; SELECT ${a}"), "refers to itself"));
    std::string doubling;
    for (int i = 0; i < 30; ++i)
        doubling += "SET hivevar:v" + std::to_string(i) + "=" + std::string(1000, 'x') + "${v" +
                    std::to_string(i + 1) + "}${v" + std::to_string(i + 1) + "};";
    EXPECT_TRUE(holds(error(doubling + "SELECT '${v0}'"), "passes 64 MB"));
}

TEST_F(SessionTest, AFailurePointsIntoTheScriptAsWritten) {
    const std::string script =
        "SET hivevar:long=1 + 1 + 1 + 1;\r\nSELECT '成都', ${long}, nope, ${long};\r\nSELECT 2";
    const Outcome outcome = run(script);
    ASSERT_TRUE(outcome.failure);
    EXPECT_EQ(textAt(script, outcome.failure->error.span), "nope");
    EXPECT_TRUE(outcome.failure->text().starts_with("FAILED: SemanticException line 2:23 "));
    EXPECT_EQ(outcome.output, "");

    const std::string inValue = "SET hivevar:bad=1 + nope + 1; SELECT ${bad} + 2";
    EXPECT_EQ(textAt(inValue, run(inValue).failure->error.span), "${bad}");
}

TEST_F(SessionTest, SetShowsAndResetRestores) {
    EXPECT_EQ(
        rows("SET mapred.reduce.tasks = 4 ; SET mapreduce.job.reduces; SET x=a b -- note\n; SET x; SET y"),
        (Lines{"mapreduce.job.reduces=4", "x=a b", "y is undefined"}));
    EXPECT_TRUE(lists(rows("SET"), "x=a b"));
    EXPECT_FALSE(lists(rows("SET"), "hive.map.aggr=true"));
    EXPECT_TRUE(lists(rows("SET -v"), "hive.map.aggr=true"));
    EXPECT_EQ(rows("RESET x; SET x; SET mapred.reduce.tasks"),
              (Lines{"x is undefined", "mapred.reduce.tasks=4"}));
    EXPECT_EQ(rows("SET hivevar:v=1; RESET; SET mapred.reduce.tasks; SET hivevar:v"),
              (Lines{"mapred.reduce.tasks=-1", "hivevar:v=1"}));
    EXPECT_TRUE(rows("SHOW CONF 'hive.map.aggr'").at(0).starts_with("true\tBOOLEAN\t"));
    EXPECT_TRUE(holds(run("SET hive.map.agr=true").warnings.at(0), "hive.map.aggr"));
}

TEST_F(SessionTest, SourceRunsAFileAndNamesItInAFailure) {
    folder().write("tmp/inner.hql", "\xEF\xBB\xBFSELECT 1;\r\nSET hivevar:x=2;\r\n");
    EXPECT_EQ(rows("SOURCE ${tmp}/inner.hql; SELECT ${x}"), (Lines{"1", "2"}));

    const std::string bad = folder().write("tmp/bad.hql", "SELECT 1;\nSELECT nope");
    EXPECT_TRUE(holds(error("SELECT 0;\n\nSOURCE " + bad), "line 3:1 In the script " + bad + ", line 2:8: "));
    EXPECT_TRUE(
        holds(error("SOURCE " + folder().write("tmp/loop.hql", "SOURCE ${tmp}/loop.hql")), "read itself"));
    EXPECT_TRUE(holds(error("SOURCE ${tmp}/none.hql"), "none.hql: No such file"));
}

TEST_F(SessionTest, ExplainingAScriptChangesNoTable) {
    struct : RunListener {
        void finished(const StatementReport& report) override { plans += !report.plan.stages.empty(); }
        int plans = 0;
    } listener;
    rows("CREATE TABLE t AS SELECT 1 AS a");
    EXPECT_FALSE(
        connection().explain("CREATE TEMPORARY MACRO one() 1; INSERT INTO t SELECT one(); DROP TABLE t; "
                             "EXPLAIN ANALYZE SELECT * FROM t",
                             listener));
    EXPECT_EQ(listener.plans, 2);
    rows("EXPLAIN ANALYZE INSERT INTO t SELECT 2");
    EXPECT_EQ(rows("SELECT * FROM t"), Lines{"1"});
}

TEST_F(SessionTest, QuitEndsTheScript) { EXPECT_EQ(rows("SELECT 1; Quit; SELECT 2"), Lines{"1"}); }

TEST_F(SessionTest, AStopEndsTheScript) {
    struct : RunListener {
        void finished(const StatementReport&) override { stop.request_stop(); }
        std::stop_source stop;
    } listener;
    const auto failure = connection().run("CREATE TABLE a (x INT); CREATE TABLE b (x INT)", listener,
                                          listener.stop.get_token());
    ASSERT_TRUE(failure);
    EXPECT_EQ(failure->error.kind, Error::Kind::Cancelled);
    EXPECT_EQ(connection().tables("default"), Lines{"a"});
}

TEST_F(SessionTest, NoProgramOrLibraryRunsWithoutLeave) {
    struct : RunListener {
        bool allow(const std::string& action) override {
            asked.push_back(action);
            return false;
        }
        Lines asked;
    } listener;
    const std::string marker = folder() / "tmp/ran";
    const std::string library = buildFolder() + "/examples/libluhn_valid.so";
    rows("CREATE FUNCTION stored AS 'luhn_valid' USING FILE '" + library + "'");
    reconnect();

    EXPECT_FALSE(connection().run("SELECT 1", listener));
    EXPECT_TRUE(connection().run("SELECT TRANSFORM (1) USING 'touch " + marker + "'", listener));
    EXPECT_TRUE(connection().run("CREATE TEMPORARY FUNCTION f AS 'luhn_valid' USING FILE '" + library + "'",
                                 listener));
    EXPECT_TRUE(connection().run("SELECT stored('0')", listener));
    EXPECT_EQ(listener.asked, (Lines{"start the program touch " + marker, "load the library " + library,
                                     "load the library " + library}));
    EXPECT_FALSE(std::filesystem::exists(marker));
}

TEST_F(SessionTest, OnlyPermanentFunctionsOutliveTheSession) {
    const std::string upper = " AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';";
    rows("CREATE DATABASE mart; CREATE FUNCTION mart.shout" + upper + "CREATE TEMPORARY FUNCTION shout_now" +
         upper + "CREATE TEMPORARY MACRO shout_twice(s STRING) concat(upper(s), upper(s))");
    EXPECT_EQ(rows("SELECT mart.shout('a'), shout_now('b'), shout_twice('c')"), Lines{"A\tB\tCC"});
    EXPECT_EQ(rows("SHOW FUNCTIONS LIKE '*shout*'"), (Lines{"mart.shout", "shout_now", "shout_twice"}));
    EXPECT_EQ(rows("DESCRIBE FUNCTION shout_twice"), Lines{"shout_twice(s string) - A temporary macro."});
    reconnect();
    EXPECT_EQ(rows("SHOW FUNCTIONS LIKE '*shout*'; USE mart; SELECT shout('a')"), (Lines{"mart.shout", "A"}));
    EXPECT_TRUE(holds(error("CREATE FUNCTION shout" + upper), "already"));
    EXPECT_TRUE(holds(error("DROP FUNCTION shout; SELECT shout('a')"), "line 1:29"));
    EXPECT_TRUE(holds(error("DROP FUNCTION upper"), "built-in"));
}

TEST_F(SessionTest, AddedFilesAreListedAndDeleted) {
    const std::string script = folder().write("tmp/a.sh", "");
    EXPECT_EQ(rows("ADD FILE " + script + "; ADD FILE '" + script + "'; LIST FILES"), Lines{script});
    EXPECT_EQ(rows("DELETE FILE " + script + "; LIST FILES"), Lines{});
    EXPECT_TRUE(holds(error("ADD FILE ${tmp}/none.sh"), "No such file"));
    EXPECT_TRUE(holds(run("ADD JAR /lib/serde.jar").warnings.at(0), "no Java"));
}

} // namespace
} // namespace skep::test
