#include "session/sample/sample.h"
#include "session/sample/shop.h"
#include "support/workbench.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

namespace skep::test {
namespace {

TEST(Sample, AStopLeavesNothing) {
    const ScratchFolder folder;
    const std::stop_source stop;
    const auto stopMidway = [&](double done) {
        if (done > 0.1)
            stop.request_stop();
    };
    EXPECT_THROW(ensureSample(folder / "sample", stopMidway, stop.get_token()), Error);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Sample, LeavesAFolderInUseAlone) {
    const ScratchFolder folder;
    folder.write("sample/mine", "");
    ensureSample(folder / "sample", [](double) { ADD_FAILURE(); });
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "sample"), {}), 1);
}

TEST(Sample, LinesFitTheirTablesAndNeverVary) {
    Workbench bench;
    bench.rows(shopTables());
    for (const ShopFile& file : shopFiles()) {
        std::string line;
        std::string again;
        file.appendLine(line, file.firstRow + file.rows - 1);
        file.appendLine(again, file.firstRow + file.rows - 1);
        EXPECT_EQ(line, again);
        EXPECT_EQ(std::ranges::count(line, '\1') + 1,
                  std::ssize(bench.connection().table("default", file.table)->columns));
    }
}

} // namespace
} // namespace skep::test
