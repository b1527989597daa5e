#include "plan/explain/plan_view.h"

#include <algorithm>

namespace skep::explain {

PlanView::PlanView(const Plan& plan)
    : plan(plan), consumers_(plan.operators.size()), stages_(plan.operators.size()) {
    for (StageId stage = 0; stage < std::ssize(plan.stages); ++stage) {
        for (const OperatorId id : plan.stages[stage].operators) {
            const Operator& op = plan.operators[id];
            stages_[id] = stage;
            for (const OperatorId input : op.inputs)
                consumers_[input].push_back(id);
            if (const auto* sink = op.as<FileSink>(); sink && sink->target == FileSink::Target::Temp)
                writers_[sink->index].push_back(id);
            if (const auto* join = op.as<Join>(); join && join->setAside)
                for (const std::vector<TempId>& temps : join->setAside->temps)
                    for (const TempId temp : temps)
                        writers_[temp].push_back(id);
        }
    }
}

const std::vector<OperatorId>& PlanView::feedersOf(OperatorId id) const {
    const auto* scan = plan.operators[id].as<TempScan>();
    return scan ? writers_.at(scan->temp) : plan.operators[id].inputs;
}

ColumnNamer PlanView::inputNames(const Operator& op) const {
    Attributes columns;
    for (const OperatorId input : op.inputs)
        columns.insert(columns.end(), plan.operators[input].outputs.begin(),
                       plan.operators[input].outputs.end());
    return namesOf(columns);
}

std::vector<StageId> PlanView::listedStages() const {
    std::vector<std::vector<StageId>> followers(plan.stages.size());
    std::vector<StageId> next, listed, fetch;
    for (StageId id = 0; id < std::ssize(plan.stages); ++id) {
        const Stage& stage = plan.stages[id];
        if (stage.kind == Stage::Kind::Fetch) {
            fetch.push_back(id);
            continue;
        }
        if (stage.dependsOn.empty())
            next.insert(next.begin(), id);
        for (const StageId earlier : stage.dependsOn)
            if (!headsBranchOf(plan.stages[earlier], id))
                followers[earlier].push_back(id);
        if (stage.condition)
            for (const Condition::Branch& branch : stage.condition->branches)
                followers[id].push_back(branch.stages[0]);
    }
    std::vector<bool> seen(plan.stages.size());
    while (!next.empty()) {
        const StageId id = next.back();
        next.pop_back();
        if (seen[id])
            continue;
        seen[id] = true;
        listed.push_back(id);
        next.insert(next.end(), followers[id].rbegin(), followers[id].rend());
    }
    listed.insert(listed.end(), fetch.begin(), fetch.end());
    return listed;
}

ColumnNamer namesOf(const Attributes& columns) {
    const auto names = std::make_shared<std::unordered_map<ColumnId, std::string>>();
    for (const Attribute& column : columns)
        names->emplace(column.id, column.name);
    return [names](ColumnId id) { return names->at(id); };
}

bool headsBranchOf(const Stage& conditional, StageId stage) {
    return conditional.condition &&
           std::ranges::any_of(conditional.condition->branches,
                               [&](const Condition::Branch& branch) { return branch.stages[0] == stage; });
}

std::string fullName(const Table& table, char separator) { return table.database + separator + table.name; }

} // namespace skep::explain
