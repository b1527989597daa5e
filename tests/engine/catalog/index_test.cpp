#include "support/workbench.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace skep::test {
namespace {

constexpr const char* indexesOn = "SET hive.optimize.index.filter=true; SET hive.optimize.index.groupby=true;"
                                  "SET hive.optimize.index.filter.compact.minsize=0;";

Lines sorted(Lines lines) {
    std::ranges::sort(lines);
    return lines;
}

bool planMentions(Workbench& bench, const std::string& query, std::string_view part) {
    return bench.run(indexesOn + ("EXPLAIN " + query)).output.find(part) != std::string::npos;
}

/// The table `t`: 6,000 rows in two partitions, with NULL keys and keys that hold delimiters.
void fill(Workbench& bench, std::string_view storage) {
    bench.rows(fmt::format(R"(SET hive.exec.dynamic.partition.mode=nonstrict;
        CREATE TABLE t (id INT, k INT, s STRING, padding STRING) PARTITIONED BY (p INT) {};
        INSERT INTO t PARTITION (p) SELECT n, IF(n % 7 = 0, NULL, n % 1000), concat('a\002\\', n % 3), space(40), n % 2
        FROM (SELECT posexplode(split(space(5999), ' ')) AS (n, blank)) numbers)",
                           storage));
}

class Indexed : public testing::TestWithParam<std::tuple<const char*, const char*>> {};

TEST_P(Indexed, GivesTheRowsOfAFullScan) {
    const auto [handler, storage] = GetParam();
    Workbench bench;
    fill(bench, storage);
    for (const auto& [name, columns] : {std::pair("by_k", "k"), std::pair("by_both", "s, id")})
        bench.rows(fmt::format(
            "CREATE INDEX {0} ON TABLE t ({1}) AS '{2}' WITH DEFERRED REBUILD; ALTER INDEX {0} ON t REBUILD",
            name, columns, handler));
    for (const std::string query :
         {"SELECT id FROM t WHERE k = 500", "SELECT id FROM t WHERE id < 3 OR id > 5997",
          "SELECT id FROM t WHERE k = -1", "SELECT count(*) FROM t WHERE k IS NULL AND p = 1",
          "SELECT id FROM t WHERE k IN (1, 999) AND s LIKE '%2'",
          "SELECT k % 3, count(*), count(k) FROM t GROUP BY k % 3",
          "SELECT s, p, count(1) FROM t WHERE id > 9 GROUP BY s, p"}) {
        const Lines scanned = sorted(bench.rows("RESET;" + query));
        EXPECT_EQ(sorted(bench.rows(indexesOn + query)), scanned) << query;
    }
    EXPECT_TRUE(planMentions(bench, "SELECT id FROM t WHERE k = 1 AND id > 1", "indexes: by_k, by_both"));
}

INSTANTIATE_TEST_SUITE_P(Formats, Indexed,
                         testing::Values(std::tuple("COMPACT", "ROW FORMAT DELIMITED ESCAPED BY '\\\\'"),
                                         std::tuple("BITMAP", "ROW FORMAT DELIMITED ESCAPED BY '\\\\'"),
                                         std::tuple("COMPACT", "STORED AS RCFILE"),
                                         std::tuple("BITMAP", "STORED AS SEQUENCEFILE")));

TEST(Index, IsNotUsedOnceItsFilesOrTheTablesHaveChanged) {
    Workbench bench;
    const std::string filter = "SELECT k FROM t WHERE k = 2";
    const std::string counts = "SELECT k, count(*) FROM t GROUP BY k";
    const auto isUsed = [&] {
        const bool filters = planMentions(bench, filter, "indexes: i");
        EXPECT_EQ(planMentions(bench, counts, "alias: default__t_i__"), filters);
        return filters;
    };
    bench.rows("CREATE TABLE t (k INT); INSERT INTO t VALUES (1), (2);"
               "CREATE INDEX i ON TABLE t (k) AS 'BITMAP' WITH DEFERRED REBUILD");
    const std::function<void()> changes[] = {
        [] {},
        [&] { bench.rows("INSERT INTO t VALUES (2)"); },
        [&] { bench.folder().write("warehouse/t/by_hand", "2\n"); },
        [&] { bench.folder().write("warehouse/default__t_i__/000000_0", ""); },
        [&] { bench.rows("ALTER TABLE t CHANGE k k BIGINT"); },
        [&] { bench.rows("ALTER TABLE t SET TBLPROPERTIES ('serialization.null.format'='1')"); },
    };
    for (const auto& change : changes) {
        change();
        EXPECT_FALSE(isUsed());
        bench.rows("ALTER INDEX i ON t REBUILD");
        EXPECT_TRUE(isUsed());
    }
    EXPECT_EQ(bench.rows(counts), (Lines{"NULL\t1", "2\t3"}));
}

} // namespace
} // namespace skep::test
