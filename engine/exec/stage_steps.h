#pragma once

#include "exec/grouping/map_aggregation.h"
#include "exec/run.h"
#include "exec/scan/scan_step.h"
#include "exec/shuffle/exchange.h"

#include <set>

namespace skep::exec {

/// The steps that carry out one stage's operators, connected.
class StageSteps {
public:
    StageSteps(Run& run, const Stage& stage, Workers& workers);

    struct Entry {
        StepPtr step;
        OperatorId op = -1;       // the operator whose rows it counts, if any
        ScanStep* scan = nullptr; // the same step, if it feeds this stage's mappers
        bool reduces = false;
    };

    /// Each after those that must have finished before it is scheduled.
    std::span<const Entry> entries() const { return entries_; }

    uint64_t inputBytes() const { return inputBytes_; }
    size_t inputFiles() const { return inputFiles_; }
    size_t reducers() const { return reducers_; }

    /// Null in a map-only stage.
    Exchange* exchange() const { return exchange_; }
    const Operator* firstShuffle() const { return shuffles_.empty() ? nullptr : &operatorAt(shuffles_[0]); }

    int tasksThatGaveUp() const;

private:
    const Operator& operatorAt(OperatorId id) const { return run_.plan.operators[id]; }

    void findBuildSides();
    void addScan(OperatorId id);
    void addOperator(OperatorId id);
    void addShuffle(OperatorId id);
    void addJoin(OperatorId id);
    void addSink(OperatorId id);

    /// The aggregation that takes the shuffle's rows directly, if there is one.
    const Operator* aggregationAfter(OperatorId shuffle) const;
    std::optional<size_t> windowKeys(const Operator& shuffle) const;

    /// Adds a step that `inputs` feed.
    Step& add(StepPtr step, OperatorId op, std::span<const OperatorId> inputs);
    const Attributes& columnsOf(OperatorId id) const { return outputs_.at(id)->outputs(); }

    Run& run_;
    const Stage& stage_;
    Workers& workers_;
    std::map<OperatorId, std::vector<OperatorId>> readers_;
    std::set<OperatorId> buildSide_; // what a sort-merge-bucket join keeps rather than streams
    std::set<OperatorId> reduceSide_;
    std::vector<OperatorId> shuffles_; // in the order of the exchange's inputs
    uint64_t inputBytes_ = 0;
    size_t inputFiles_ = 0;
    size_t reducers_ = 0;
    std::unique_ptr<Exchange> ownExchange_;
    Exchange* exchange_ = nullptr;
    std::map<OperatorId, std::unique_ptr<ScanStep>> scans_; // until their turn in `entries_`
    std::map<OperatorId, Step*> outputs_;
    std::vector<const MapAggregation*> mapAggregations_;
    std::vector<Entry> entries_;
};

} // namespace skep::exec
