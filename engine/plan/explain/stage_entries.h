#pragma once

#include "plan/explain/entry.h"
#include "plan/explain/plan_view.h"
#include "plan/profile.h"

namespace skep::explain {

/// Describes stages, with their trees of operators.
class StageDescriber {
public:
    StageDescriber(const PlanView& view, bool extended, const Profile* profile);

    Entry describe(const Stage& stage);

private:
    Entry mapReduce(const Stage& stage);
    Entry localWork(const Stage& stage);
    Entry fetch(const Stage& stage);
    void addTree(Entry& parent, OperatorId id);
    void addConsumers(Entry& parent, OperatorId id);
    Entry lateralView(OperatorId id);
    std::optional<OperatorId> filterOfGenerated(OperatorId id) const;
    bool isShown(OperatorId source) const;

    const PlanView& view_;
    bool extended_;
    std::vector<std::string> statistics_;
    std::vector<bool> described_;
    int repeats_ = 0;
};

/// Hive's name for a kind of stage.
const char* kindName(Stage::Kind kind);

/// The name under which a stage lists what it reads from `source`: `u`, `s:users`, `$INTNAME`.
std::string aliasOf(const PlanView& view, OperatorId source);

/// The fields of stages that hold no operators: those that merge or move a write's files, or create its
/// table.
Entry describeWriteStage(const Plan& plan, const Stage& stage);

/// Adds EXPLAIN EXTENDED's lists of the folders that a stage reads.
void addPaths(Entry& entry, const PlanView& view, const Stage& stage);

} // namespace skep::explain
