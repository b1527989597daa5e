#include "catalog/partition_reader.h"
#include "catalog/snapshot.h"
#include "support/workbench.h"
#include "types/text_form.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <filesystem>

namespace skep::test {
namespace {

namespace fs = std::filesystem;

/// A query on table `t` that has been planned, and reads its files later.
class PlannedQuery {
public:
    explicit PlannedQuery(const Workbench& bench)
        : warehouse_(bench.folder() / "warehouse"), snapshot_(warehouse_) {
        table_ = snapshot_.findTable("default", "t");
        for (const Partition& partition : snapshot_.partitions(*table_, {}))
            parts_.emplace_back(partition, snapshot_.files(*table_, partition));
        snapshot_.endPlanning();
    }

    std::string read() const {
        std::string rows;
        for (const auto& [partition, files] : parts_)
            for (const DataFile& file : files)
                makePartitionReader(*table_, partition, {0})
                    ->read(file, {0, file.size}, [&](const Batch& batch) {
                        appendRows(rows, batch);
                        return true;
                    });
        return rows;
    }

private:
    Warehouse warehouse_;
    Snapshot snapshot_;
    TablePtr table_;
    std::vector<std::pair<Partition, std::vector<DataFile>>> parts_;
};

constexpr const char* twoPartitions =
    "CREATE TABLE t (n INT) PARTITIONED BY (k INT);"
    "INSERT INTO t PARTITION (k=1) VALUES (1); INSERT INTO t PARTITION (k=2) VALUES (2)";

TEST(Sharing, AQueryKeepsItsVersionThroughEveryKindOfChange) {
    Workbench bench;
    bench.rows(twoPartitions);
    const PlannedQuery query(bench);
    for (const char* change :
         {"INSERT OVERWRITE TABLE t PARTITION (k=1) VALUES (7)", "ALTER TABLE t RENAME TO u",
          "ALTER TABLE u PARTITION (k=2) RENAME TO PARTITION (k=3)", "RESTORE TABLE u", "TRUNCATE TABLE u",
          "DROP TABLE u PURGE", "PURGE TRASH", twoPartitions}) {
        bench.rows(change);
        EXPECT_EQ(query.read(), "1\n2\n") << change;
    }
}

TEST(Sharing, PurgedFilesGoOnceNoQueryReadsThem) {
    Workbench bench;
    bench.rows(twoPartitions);
    const std::string trash = bench.folder() / "warehouse/_skep/trash";
    {
        const PlannedQuery query(bench);
        bench.rows("DROP TABLE t PURGE");
        EXPECT_FALSE(fs::is_empty(trash));
    }
    bench.rows("CREATE TABLE other (n INT)");
    EXPECT_TRUE(fs::is_empty(trash));
}

TEST(Sharing, AFileThatAnotherProgramReplacedIsAnError) {
    Workbench bench;
    bench.rows(twoPartitions);
    const PlannedQuery query(bench);
    fs::rename(bench.folder().write("other", "100\n200\n"), bench.folder() / "warehouse/t/k=2/000000_0");
    EXPECT_THROW(query.read(), Error);
}

class Process {
public:
    Process(const std::string& warehouse, const std::string& script)
        : output_(popen(
              fmt::format("'{}/skep' -S --warehouse '{}' -f '{}' 2>&1", buildFolder(), warehouse, script)
                  .c_str(),
              "r")) {}

    /// What it printed, which a failure is part of.
    Lines finish() {
        Lines lines;
        for (char line[1000]; fgets(line, sizeof line, output_);)
            lines.emplace_back(line);
        EXPECT_EQ(pclose(output_), 0) << testing::PrintToString(lines);
        return lines;
    }

private:
    FILE* output_;
};

TEST(Sharing, ProcessesAppendOverwriteAndReadAtOnce) {
    constexpr int rounds = 15;
    Workbench bench;
    // Each version of `versions` has one number, in three partitions.
    const auto overwrite = [](int n) {
        return fmt::format(
            "SET hive.exec.dynamic.partition.mode=nonstrict;"
            "INSERT OVERWRITE TABLE versions PARTITION (k) VALUES ({0}, 1), ({0}, 2), ({0}, 3);",
            n);
    };
    bench.rows("CREATE TABLE log (n INT); CREATE TABLE versions (n INT) PARTITIONED BY (k INT);" +
               overwrite(0));
    std::string writing;
    std::string reading;
    for (int round = 1; round <= rounds; ++round) {
        writing += fmt::format("INSERT INTO log VALUES ({});{}", round, overwrite(round));
        reading +=
            "SELECT count(n), max(n) - min(n) FROM versions; SELECT count(n), max(n) - min(n) FROM versions;";
    }
    const std::string warehouse = bench.folder() / "warehouse";
    const std::string writer = bench.folder().write("writer.hql", writing);
    const std::string reader = bench.folder().write("reader.hql", reading);
    Process writers[] = {{warehouse, writer}, {warehouse, writer}, {warehouse, writer}};
    Process readers[] = {{warehouse, reader}, {warehouse, reader}};
    for (Process& process : readers)
        EXPECT_EQ(process.finish(), Lines(2 * rounds, "3\t0\n"));
    for (Process& process : writers)
        process.finish();
    EXPECT_EQ(bench.rows("SELECT count(*), sum(n) FROM log"), Lines{"45\t360"});
    EXPECT_EQ(bench.rows("SELECT count(*) FROM log"), Lines{"45"});
}

TEST(Sharing, ProcessesCreateOneWarehouseAtOnce) {
    const ScratchFolder folder;
    const std::string script =
        folder.write("create.hql", "CREATE TABLE IF NOT EXISTS t (n INT); SHOW TABLES");
    const std::string warehouse = folder / "warehouse";
    Process processes[] = {
        {warehouse, script}, {warehouse, script}, {warehouse, script}, {warehouse, script}};
    for (Process& process : processes)
        EXPECT_EQ(process.finish(), Lines{"t\n"});
}

} // namespace
} // namespace skep::test
