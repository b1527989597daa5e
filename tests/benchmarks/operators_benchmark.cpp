#include "support/workbench.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <array>
#include <map>
#include <random>

// Times each operator through a whole statement, on text tables of 10,000 and 2,000,000 rows.

namespace skep {
namespace {

struct Query {
    const char* name;
    const char* script;
};

constexpr std::array queries{
    Query{"scan", "SELECT count(id), count(amount), count(at), count(tag) FROM facts"},
    Query{"filter", "SELECT count(*) FROM facts WHERE amount > 500 AND tag <> 'tag 7'"},
    Query{"print", "SELECT * FROM facts"},
    Query{"group_few", "SELECT tag, sum(amount) FROM facts GROUP BY tag"},
    Query{"group_many", "SELECT sum(n) FROM (SELECT who, count(*) n FROM facts GROUP BY who) t"},
    Query{"group_text", "SELECT sum(n) FROM (SELECT visit, count(*) n FROM facts GROUP BY visit) t"},
    Query{"group_collect",
          "SELECT sum(size(c)) FROM (SELECT who, collect_set(tag) c FROM facts GROUP BY who) t"},
    Query{"distinct", "SELECT tag, count(DISTINCT visit) FROM facts GROUP BY tag"},
    Query{"distinct_two", "SELECT tag, count(DISTINCT visit), count(DISTINCT who) FROM facts GROUP BY tag"},
    Query{"skewindata", "SET hive.groupby.skewindata=true; SELECT tag, max(amount) FROM facts GROUP BY tag"},
    Query{"cube", "SELECT tag, id % 7, sum(amount) FROM facts GROUP BY tag, id % 7 WITH CUBE"},
    Query{"map_join", "SELECT count(name) FROM facts JOIN people ON who = person"},
    Query{"shuffle_join",
          "SET hive.auto.convert.join=false; SELECT count(name) FROM facts JOIN people ON who = person"},
    Query{"full_join", "SELECT count(name), count(id) FROM facts FULL JOIN people ON who = person"},
    Query{"semi_join", "SELECT count(*) FROM people WHERE person IN (SELECT who FROM facts)"},
    Query{"order_by", "SELECT id FROM facts ORDER BY visit, at"},
    Query{"top_n", "SELECT id FROM facts ORDER BY amount DESC, id LIMIT 100"},
    Query{"distribute_by", "SELECT id, who, at FROM facts DISTRIBUTE BY who SORT BY at"},
    Query{"window_rank",
          "SELECT max(r) FROM (SELECT rank() OVER (PARTITION BY who ORDER BY at) r FROM facts) t"},
    Query{"window_running",
          "SELECT max(s) FROM (SELECT sum(amount) OVER (PARTITION BY who ORDER BY at) s FROM facts) t"},
    Query{"window_running_all", "SELECT max(s) FROM (SELECT sum(amount) OVER (ORDER BY id) s FROM facts) t"},
    Query{"window_sliding", "SELECT max(s) FROM (SELECT avg(amount) OVER (PARTITION BY tag ORDER BY id ROWS "
                            "30 PRECEDING) s FROM facts) t"},
    Query{"lateral_view", "SELECT count(word) FROM facts LATERAL VIEW explode(split(tag, ' ')) w AS word"},
    Query{"union", "SELECT count(*) FROM (SELECT who FROM facts UNION SELECT person FROM people) t"},
    Query{"except", "SELECT count(*) FROM (SELECT person FROM people EXCEPT SELECT who FROM facts) t"},
    Query{"transform", "SELECT count(x) FROM (SELECT TRANSFORM (id, tag) USING 'cat' AS x, y FROM facts) t"},
    Query{"insert", "INSERT OVERWRITE TABLE copy SELECT * FROM facts"},
    Query{
        "plan_twelve_joins",
        "EXPLAIN SELECT count(*) FROM facts f JOIN people a ON f.who = a.person JOIN people b ON f.id = "
        "b.person "
        "JOIN people c ON a.name = c.name JOIN people d ON b.name = d.name JOIN facts e ON c.person = e.who "
        "JOIN people g ON e.id = g.person JOIN people h ON g.name = h.name JOIN facts i ON e.tag = i.tag "
        "JOIN people j ON i.who = j.person JOIN people k ON j.name = k.name JOIN people l ON k.person = "
        "l.person"},
};

/// A warehouse whose `facts` has this many rows. Low numbers in `who` are the more frequent.
test::Workbench& warehouseOf(int64_t rows) {
    static std::map<int64_t, test::Workbench> made;
    if (made.contains(rows))
        return made[rows];
    std::mt19937_64 random(1);
    const int64_t people = rows / 10;
    std::string facts, names;
    for (int64_t id = 0; id < rows; ++id)
        facts += fmt::format("{}\1{}\1{}.{:02}\0012020-{:02}-{:02} 10:{:02}:00\1tag {}\1{:016x}\n", id,
                             random() % (1 + random() % people), random() % 1000, random() % 100,
                             1 + random() % 12, 1 + random() % 28, random() % 60, random() % 200,
                             random() % (rows / 4) * 0x9e3779b97f4a7c15);
    for (int64_t person = 0; person < people; ++person)
        names += fmt::format("{0}\1person {0}\n", person);
    test::Workbench& bench = made[rows];
    bench.folder().write("tmp/facts/0", facts);
    bench.folder().write("tmp/people/0", names);
    bench.rows(
        "CREATE EXTERNAL TABLE facts (id BIGINT, who BIGINT, amount DECIMAL(10,2), at TIMESTAMP, tag STRING, "
        "visit STRING) LOCATION '${tmp}/facts'; CREATE TABLE copy LIKE facts;"
        "CREATE EXTERNAL TABLE people (person BIGINT, name STRING) LOCATION '${tmp}/people'");
    return bench;
}

void timeQuery(benchmark::State& state, const Query& query) {
    test::Workbench& bench = warehouseOf(state.range(0));
    const std::string script = fmt::format("RESET; SET mapreduce.job.reduces=8; {}", query.script);
    while (state.KeepRunning())
        if (const test::Outcome outcome = bench.run(script); outcome.failure)
            state.SkipWithError(outcome.failure->text().c_str());
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

const bool registered = [] {
    for (const Query& query : queries)
        benchmark::RegisterBenchmark(fmt::format("operators/{}", query.name).c_str(), timeQuery, query)
            ->Arg(10'000)
            ->Arg(2'000'000)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime();
    return true;
}();

} // namespace
} // namespace skep
