#include "support/workbench.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace skep::test {
namespace {

using testing::HasSubstr;

std::string create(std::string_view example, std::string_view symbol = {}) {
    return fmt::format("CREATE TEMPORARY FUNCTION {0} AS '{1}' USING FILE '${{build}}/examples/lib{0}.so';",
                       example, symbol.empty() ? example : symbol);
}

TEST(UserFunctions, AScalarFunctionRunsAndCanFail) {
    Workbench bench;
    bench.rows(create("luhn_valid"));
    EXPECT_EQ(bench.rows(
                  "SELECT luhn_valid(n) FROM (SELECT explode(array(79927398713, 79927398710, NULL)) AS n) t"),
              (Lines{"true", "false", "NULL"}));
    EXPECT_THAT(bench.error("SELECT luhn_valid('12x')"),
                HasSubstr("luhn_valid failed: the number may hold only digits"));
    EXPECT_THAT(bench.error("SELECT luhn_valid(1, 2)"),
                HasSubstr("luhn_valid(string) takes 1 argument, not 2"));
    EXPECT_THAT(bench.rows("DESCRIBE FUNCTION luhn_valid")[0], HasSubstr("check digit"));
    EXPECT_THAT(bench.error("DROP TEMPORARY FUNCTION luhn_valid; SELECT luhn_valid(1)"),
                HasSubstr("no function named"));
}

TEST(UserFunctions, AnAggregateMergesAcrossJobsAndRunsInAWindow) {
    Workbench bench;
    bench.rows(create("weighted_avg") +
               "CREATE TABLE marks (g STRING, x INT, w INT);"
               "INSERT INTO marks VALUES ('a', 10, 1), ('a', 20, 3), ('b', NULL, 1)");
    for (const char* skewed : {"false", "true"})
        EXPECT_EQ(bench.rows(fmt::format("SET hive.groupby.skewindata={}; SELECT g, weighted_avg(x, w) FROM "
                                         "marks GROUP BY g ORDER BY g",
                                         skewed)),
                  (Lines{"a\t17.5", "b\tNULL"}));
    EXPECT_EQ(bench.rows("SELECT weighted_avg(x, w) OVER (ORDER BY x) FROM marks WHERE g = 'a'"),
              (Lines{"10.0", "17.5"}));
}

TEST(UserFunctions, ATableFunctionNamesItsColumns) {
    Workbench bench;
    bench.rows(create("path_prefixes"));
    EXPECT_EQ(bench.rows("SELECT p.depth, p.prefix FROM (SELECT explode(array('a/b', NULL, 'c')) AS path) t "
                         "LATERAL VIEW path_prefixes(path) p"),
              (Lines{"1\ta", "2\ta/b", "1\tc"}));
}

TEST(UserFunctions, WhatCannotBeLoadedIsNamed) {
    Workbench bench;
    EXPECT_THAT(bench.error(create("luhn_valid", "missing")), HasSubstr("exports no symbol 'missing'"));
    const std::string notALibrary = bench.folder().write("notes.so", "plain text");
    EXPECT_THAT(bench.error("CREATE TEMPORARY FUNCTION f AS 'f' USING FILE '" + notALibrary + "'"),
                HasSubstr("cannot be loaded"));
    EXPECT_THAT(bench.error("CREATE TEMPORARY FUNCTION f AS 'f'"), HasSubstr("USING FILE"));
    EXPECT_THAT(bench.error("CREATE TEMPORARY FUNCTION upper AS 'luhn_valid' USING FILE "
                            "'${build}/examples/libluhn_valid.so'"),
                HasSubstr("built-in"));
}

TEST(UserFunctions, HivesOwnClassesAreTheBuiltIns) {
    Workbench bench;
    EXPECT_EQ(
        bench.rows(
            "CREATE TEMPORARY FUNCTION glue AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFConcatWS';"
            "CREATE TEMPORARY FUNCTION mean AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage';"
            "CREATE TEMPORARY FUNCTION each AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode';"
            "SELECT glue('-', 'a', 'b'), mean(n) FROM (SELECT each(array(1, 2)) AS n) t"),
        Lines{"a-b\t1.5"});
    EXPECT_THAT(bench.error("CREATE TEMPORARY FUNCTION f AS 'com.example.UDFMd5'"),
                AllOf(HasSubstr("no Java"), HasSubstr("md5(text)"), HasSubstr("TRANSFORM")));
}

} // namespace
} // namespace skep::test
