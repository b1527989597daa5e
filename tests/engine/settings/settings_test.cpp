#include "settings/settings.h"
#include "support/workbench.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <set>
#include <sstream>

namespace skep::test {
namespace {

std::string refusalOf(std::string_view name, std::string_view value) {
    try {
        Settings().set(name, value);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(Settings, OldAndNewNamesAreOneSetting) {
    Settings settings;
    settings.set("mapred.reduce.tasks", "7");
    EXPECT_EQ(settings.integer("mapreduce.job.reduces"), 7);
    EXPECT_EQ(settings.overrides().begin()->first, "mapreduce.job.reduces");
    settings.reset("mapred.reduce.tasks");
    EXPECT_EQ(settings.find("mapreduce.job.reduces"), "-1");
}

TEST(Settings, ABadValueIsRefusedWithTheGoodOnes) {
    EXPECT_EQ(
        refusalOf("hive.mapred.mode", "nostrick"),
        "hive.mapred.mode cannot be 'nostrick': it takes strict or nonstrict. Did you mean 'nonstrict'?");
    EXPECT_EQ(refusalOf("hive.map.aggr", "yes"), "hive.map.aggr cannot be 'yes': it takes true or false.");
    EXPECT_EQ(refusalOf("hive.exec.reducers.max", "0"),
              "hive.exec.reducers.max cannot be '0': it takes a whole number from 1 up.");
    EXPECT_NE(refusalOf("mapred.max.split.size", "99999999999999999999"), "");
    EXPECT_NE(refusalOf("hive.map.aggr.hash.min.reduction", "nan"), "");
    EXPECT_EQ(refusalOf("hive.map.aggr", "FALSE"), "");
}

TEST(Settings, AnUnknownNameIsKeptWithAWarning) {
    Settings settings;
    EXPECT_TRUE(
        settings.set("hive.groupby.skewdata", "true")->ends_with("Did you mean 'hive.groupby.skewindata'?"));
    EXPECT_EQ(settings.find("hive.groupby.skewdata"), "true");
    EXPECT_TRUE(
        settings.set("mapred.min.split.per.node", "1")->ends_with("'mapred.min.split.size.per.node'?"));
    EXPECT_EQ(settings.set("mapreduce.job.queuename", "etl"), std::nullopt);
    EXPECT_EQ(settings.set("my.own", "x"), std::nullopt);
}

TEST(Settings, NamesAreUniqueAndDefaultsAreValid) {
    std::set<std::string> names;
    for (const SettingInfo& info : settingTable()) {
        EXPECT_TRUE(names.insert(info.name).second) << info.name;
        for (const std::string& alias : info.aliases)
            EXPECT_TRUE(names.insert(alias).second) << alias;
        EXPECT_EQ(info.defaultValue ? refusalOf(info.name, *info.defaultValue) : "", "");
    }
}

std::string manualPage() {
    std::string page = "# Settings\n\n"
                       "`SET name=value` changes a setting for the session, `SET name` shows it, and `SET "
                       "-v` shows all. A bad value "
                       "is refused.\nAn unknown name is kept; if it starts with `hive.` a warning suggests "
                       "the nearest known one.\n\n"
                       "Defaults are those of Apache Hive 2.3.9, but for "
                       "`hive.strict.checks.cartesian.product`, which is off.\n"
                       "The effect says what a setting changes in Skep: the *plan*, the *run*, only the "
                       "figures kept for a cluster's "
                       "*timeline*, or *none*.\n[plans.md](plans.md) has the rules. This page is made from "
                       "`engine/settings/table.cpp`.\n";
    std::string_view group;
    for (const SettingInfo& info : settingTable()) {
        if (info.group != group)
            page += "\n## " + info.group +
                    "\n\n| Setting (old name) | Default | Effect | Meaning |\n|---|---|---|---|\n";
        group = info.group;
        std::string names = "`" + info.name + "`", choices;
        for (const std::string& alias : info.aliases)
            names += " (`" + alias + "`)";
        for (const std::string& choice : info.choices)
            choices += (choices.empty() ? " One of `" : "`, `") + choice;
        page += fmt::format("| {} | {} | {} | {}{} |\n", names,
                            info.defaultValue ? "`" + *info.defaultValue + "`" : "undefined",
                            std::array{"plan", "run", "timeline", "none"}[static_cast<size_t>(info.effect)],
                            info.help, choices.empty() ? "" : choices + "`.");
    }
    return page;
}

TEST(Settings, TheManualIsCurrent) {
    std::ostringstream written;
    written << std::ifstream(dataFolder() + "/../../docs/settings.md").rdbuf();
    if (written.str() != manualPage()) {
        std::ofstream(buildFolder() + "/settings.md") << manualPage();
        FAIL() << "The table has changed. Copy " << buildFolder() << "/settings.md to docs/.";
    }
}

} // namespace
} // namespace skep::test
