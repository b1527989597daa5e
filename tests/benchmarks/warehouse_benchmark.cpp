#include "support/workbench.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <random>

// What the number of partitions costs a query on one of them, and what indexes gain.

namespace skep {
namespace {

void timeScript(benchmark::State& state, test::Workbench& bench, const std::string& script) {
    while (state.KeepRunning()) {
        bench.reconnect();
        if (const test::Outcome outcome = bench.run(script); outcome.failure)
            state.SkipWithError(outcome.failure->text().c_str());
    }
}

void onePartition(benchmark::State& state, const char* condition) {
    test::Workbench bench;
    for (int64_t k = 0; k < state.range(0); ++k)
        bench.folder().write(fmt::format("tmp/k={}/0", k), "1\n2\n");
    bench.rows(
        "CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (k INT) LOCATION '${tmp}'; MSCK REPAIR TABLE t");
    timeScript(state, bench, fmt::format("SELECT sum(n) FROM t WHERE {}", condition));
}

/// 2,000,000 lines of 200 bytes, as the tables `plain`, `compact` and `bitmap`.
struct IndexedTables : test::Workbench {
    IndexedTables() {
        std::mt19937_64 random(1);
        std::string lines;
        for (int id = 0; id < 2'000'000; ++id)
            lines += fmt::format("{:9}\1{:05}\1{:183}\n", id, random() % 10'000, "text");
        folder().write("tmp/0", lines);
        for (const std::string table : {"plain", "compact", "bitmap"}) {
            rows(fmt::format(
                "CREATE EXTERNAL TABLE {} (id STRING, shop INT, rest STRING) LOCATION '${{tmp}}'", table));
            if (table != "plain")
                rows(fmt::format("CREATE INDEX i ON TABLE {0} (shop) AS '{0}' WITH DEFERRED REBUILD;"
                                 "ALTER INDEX i ON {0} REBUILD",
                                 table));
        }
    }
};

void withIndex(benchmark::State& state, const std::string& query) {
    static IndexedTables bench;
    timeScript(state, bench,
               "SET hive.optimize.index.filter=true; SET hive.optimize.index.groupby=true;"
               "SET hive.optimize.index.filter.compact.minsize=0;" +
                   query);
}

const bool registered = [] {
    const auto add = [](const std::string& name, const auto&... timed) {
        return benchmark::RegisterBenchmark(name.c_str(), timed...)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime();
    };
    add("partitions/equal", &onePartition, "k = 5")->Arg(10)->Arg(10'000);
    add("partitions/range", &onePartition, "k > 4 AND k < 6")->Arg(10)->Arg(10'000);
    for (const char* table : {"plain", "compact", "bitmap"}) {
        add(fmt::format("index/filter/{}", table), &withIndex,
            fmt::format("SELECT max(id) FROM {} WHERE shop = 7", table));
        add(fmt::format("index/count/{}", table), &withIndex,
            fmt::format("SELECT shop, count(*) FROM {} GROUP BY shop", table));
    }
    return true;
}();

} // namespace
} // namespace skep
