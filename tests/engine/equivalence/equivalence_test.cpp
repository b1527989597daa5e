// No optimization, and no count of reducers or threads, may change a query's rows.
// SKEP_QUERIES=FIRST-LAST runs other seeds than the usual ones.

#include "engine/equivalence/query_generator.h"
#include "support/workbench.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace skep::test {
namespace {

/// A setting and its values, the plainest first.
struct Knob {
    std::string name;
    Lines values{"false", "true"};
};

std::vector<Knob> allKnobs() {
    std::vector<Knob> knobs{
        {"mapreduce.job.reduces", {"1", "2", "3", "7", "-1"}},
        {"skep.threads", {"1", "2", "5"}},
        {"mapreduce.input.fileinputformat.split.maxsize", {"256000000", "100"}},
        {"hive.exec.parallel"},
        {"hive.fetch.task.conversion", {"none", "minimal", "more"}},
        {"hive.compute.query.using.stats"},
        {"hive.cbo.enable"},
        {"hive.map.aggr"},
        {"hive.groupby.mapaggr.checkinterval", {"100000", "4"}},
        {"hive.groupby.skewindata"},
        {"hive.map.groupby.sorted"},
        {"hive.new.job.grouping.set.cardinality", {"30", "2"}},
        {"hive.optimize.reducededuplication.min.reducer", {"4", "1"}},
        {"hive.limit.pushdown.memory.usage", {"0", "0.1"}},
        {"hive.ignore.mapjoin.hint", {"true", "false"}},
        {"hive.auto.convert.join.noconditionaltask.size", {"10000000", "500"}},
        {"hive.mapjoin.smalltable.filesize", {"25000000", "400"}},
        {"hive.skewjoin.key", {"100000", "3", "2"}},
    };
    for (const SettingInfo& info : settingTable())
        if (info.type == SettingInfo::Type::Flag &&
            (info.name.starts_with("hive.optimize.") || info.name.starts_with("hive.auto.")))
            knobs.push_back({info.name});
    return knobs;
}

/// Settings that differ from the plainest, each as a statement.
using Changes = Lines;

class Trial {
public:
    Trial(Workbench& bench, const std::vector<Knob>& knobs, GeneratedQuery query)
        : bench_(bench), knobs_(knobs), query_(std::move(query)) {
        for (const Knob& knob : knobs)
            plainest_ += fmt::format("SET {}={};", knob.name, knob.values.front());
        if (query_.hasGroupingSets)
            plainest_ += "SET hive.map.aggr=true;";
    }

    Lines rows(const Changes& changes) const {
        const Outcome outcome = bench_.run(plainest_ + script(changes));
        Lines rows = outcome.failure ? Lines{outcome.failure->text()} : splitLines(outcome.output);
        if (!query_.ordered)
            std::ranges::sort(rows);
        return rows;
    }

    std::string script(const Changes& changes) const {
        std::string text;
        for (const std::string& change : changes)
            text += change;
        return text + "\n" + query_.sql;
    }

    Changes randomChanges(Dice& dice) const {
        Changes changes;
        for (const Knob& knob : knobs_) {
            const std::string value = dice.pick(knob.values);
            const bool refused = query_.hasSeveralDistincts && knob.name == "hive.groupby.skewindata";
            if (value != knob.values.front() && !refused)
                changes.push_back(fmt::format("SET {}={}; ", knob.name, value));
        }
        return changes;
    }

    /// Leaves out each change that the wrong answer does not need.
    Changes culprits(Changes changes, const Lines& expected) const {
        for (size_t i = changes.size(); i-- > 0;) {
            Changes fewer = changes;
            fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
            if (rows(fewer) != expected)
                changes = fewer;
        }
        return changes;
    }

private:
    Workbench& bench_;
    const std::vector<Knob>& knobs_;
    GeneratedQuery query_;
    std::string plainest_;
};

std::string summary(const Lines& rows) {
    return rows.size() == 1 ? rows.front() : fmt::format("{} rows", rows.size());
}

std::pair<int, int> seeds() {
    const char* range = std::getenv("SKEP_QUERIES");
    if (!range)
        return {1, 500};
    const std::string text = range;
    return {std::stoi(text), std::stoi(text.substr(text.find('-') + 1))};
}

TEST(Equivalence, SettingsNeverChangeTheRows) {
    constexpr int variants = 6;
    const std::vector<Knob> knobs = allKnobs();
    Workbench bench;
    bench.rows(generatedTables());

    const auto [first, last] = seeds();
    int withRows = 0;
    for (int seed = first; seed <= last; ++seed) {
        Dice dice(seed);
        const Trial trial(bench, knobs, generateQuery(dice));
        const Lines expected = trial.rows({});
        withRows += !expected.empty();
        if (!expected.empty() && expected.front().starts_with("FAILED")) {
            ADD_FAILURE() << "seed " << seed << ": " << expected.front() << trial.script({});
            continue;
        }
        for (int i = 0; i < variants; ++i) {
            if (const Changes changes = trial.randomChanges(dice); trial.rows(changes) != expected) {
                const Changes few = trial.culprits(changes, expected);
                ADD_FAILURE() << "seed " << seed << ": " << summary(expected) << ", but "
                              << summary(trial.rows(few)) << " after " << trial.script(few);
                break;
            }
        }
    }
    EXPECT_GE(2 * withRows, last - first) << "Most queries should have rows to compare.";
}

} // namespace
} // namespace skep::test
