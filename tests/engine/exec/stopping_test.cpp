#include "support/workbench.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <set>

namespace skep {
namespace {

/// Stops the run at the given report of progress.
struct Stopper : RunListener {
    void progress(const Progress& /*progress*/) override {
        if (--reportsLeft == 0)
            stop.request_stop();
    }

    int reportsLeft = 0;
    std::stop_source stop;
};

std::set<std::string> filesUnder(const std::string& folder) {
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            files.insert(entry.path());
    return files;
}

TEST(Stopping, AStoppedWriteLeavesTheWarehouseAsItWas) {
    test::Workbench bench;
    bench.rows("SOURCE ${data}/shop.hql; SET hive.exec.dynamic.partition.mode=nonstrict;"
               "SET mapred.max.split.size=50000; SET skep.threads=1");
    const std::string summary = "SELECT ds, count(*), sum(id) FROM clicks GROUP BY ds";
    const test::Lines rows = bench.rows(summary);
    const std::set<std::string> files = filesUnder(bench.folder() / "warehouse");
    for (const char* write :
         {"INSERT OVERWRITE TABLE clicks PARTITION (ds) SELECT * FROM clicks WHERE id % 2 = 0",
          "CREATE TABLE copy AS SELECT * FROM clicks"}) {
        for (const int reports : {1, 4, 8}) {
            Stopper stopper;
            stopper.reportsLeft = reports;
            const std::optional<Failure> failure =
                bench.connection().run(write, stopper, stopper.stop.get_token());
            ASSERT_TRUE(failure) << write;
            EXPECT_EQ(failure->error.kind, Error::Kind::Cancelled);
            EXPECT_EQ(bench.rows(summary), rows);
            EXPECT_EQ(bench.rows("SHOW TABLES 'copy'"), test::Lines{});
            EXPECT_EQ(filesUnder(bench.folder() / "warehouse"), files);
        }
    }
}

} // namespace
} // namespace skep
