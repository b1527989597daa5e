#include "planner/stages/jobs.h"

// After a write Hive may merge small files, then moves the files into place and records their statistics.

namespace skep::planning {
namespace {

bool mergesFiles(const WriteTarget& target, bool hasReducers, const Settings& settings) {
    return target.table->bucketing.buckets == 0 && !target.local &&
           settings.flag(hasReducers ? "hive.merge.mapredfiles" : "hive.merge.mapfiles");
}

/// Three ways: the files are large enough, all are merged, or those of some partitions are.
void addMergeStages(Job& move, Jobs& jobs) {
    const auto add = [&](Stage::Kind kind) {
        Job* job = &jobs.add(kind);
        job->write = move.write;
        return job;
    };
    Job* mergeAll = add(Stage::Kind::MapReduce);
    Job* moveAll = add(Stage::Kind::Move);
    Job* mergeSome = add(Stage::Kind::MapReduce);
    Job* moveRest = add(Stage::Kind::Move);
    jobs.addConditional(Condition::Rule::SmallFiles,
                        jobs.graph.settings.integer("hive.merge.smallfiles.avgsize"),
                        {Job::Branch{{moveAll}}, Job::Branch{{mergeAll}}, Job::Branch{{mergeSome, moveRest}}})
        .write = move.write;
    moveRest->after = {mergeSome};
    move.after = {moveAll, mergeAll, moveRest};
}

} // namespace

void addWriteStages(Job& move, bool hasReducers, Jobs& jobs) {
    WriteTarget& target = jobs.graph.writes[*move.write];
    if (target.kind != WriteTarget::Kind::Directory && jobs.graph.settings.flag("hive.stats.autogather")) {
        Job& stats = jobs.add(Stage::Kind::Stats);
        stats.write = move.write;
        stats.after = {&move};
    }
    target.mergeSmallFiles = mergesFiles(target, hasReducers, jobs.graph.settings);
    if (target.mergeSmallFiles)
        addMergeStages(move, jobs);
}

} // namespace skep::planning
