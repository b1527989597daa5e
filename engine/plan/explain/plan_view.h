#pragma once

#include "plan/expression_text.h"
#include "plan/plan.h"

#include <unordered_map>

namespace skep::explain {

/// A plan with its links in both directions.
class PlanView {
public:
    explicit PlanView(const Plan& plan);

    const Plan& plan;

    const Operator& operator[](OperatorId id) const { return plan.operators[id]; }
    const std::vector<OperatorId>& consumersOf(OperatorId id) const { return consumers_[id]; }
    const Stage& stageOf(OperatorId id) const { return plan.stages[stages_[id]]; }

    /// Its inputs; for a TempScan, the operators that write its file.
    const std::vector<OperatorId>& feedersOf(OperatorId id) const;

    /// Names the columns of an operator's inputs as Hive does.
    ColumnNamer inputNames(const Operator& op) const;

    /// The stages in the order in which EXPLAIN lists them.
    std::vector<StageId> listedStages() const;

private:
    std::vector<std::vector<OperatorId>> consumers_;
    std::vector<StageId> stages_;
    std::unordered_map<TempId, std::vector<OperatorId>> writers_;
};

ColumnNamer namesOf(const Attributes& columns);

/// Whether `stage` is the first of a branch of `conditional`.
bool headsBranchOf(const Stage& conditional, StageId stage);

/// `default.clicks`
std::string fullName(const Table& table, char separator = '.');

} // namespace skep::explain
