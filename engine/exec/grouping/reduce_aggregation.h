#pragma once

#include "exec/flow/evaluators.h"
#include "exec/grouping/combiner.h"
#include "exec/grouping/first_groups.h"
#include "exec/grouping/group_reducer.h"

namespace skep::exec {

/// A Group By Operator that finishes groups, together with the shuffle before it if it has one.
///
/// Raw rows are combined before they are stored, so memory follows the number of groups even where Hive
/// shuffles every row. Weights keep the counts that Hive would have.
class ReduceAggregation : public Barrier {
public:
    /// Without a shuffle, rows stay with the task that brings them, of which there are `reducers`.
    ReduceAggregation(Workers& workers, const Operator& op, const Operator* shuffle, const Attributes& input,
                      size_t reducers);

    void push(const Batch& batch, const Morsel& morsel) override;
    bool needsOrder() const override {
        return (combiner_ && combiner_->needsOrder()) || evaluators_.needOrder();
    }
    std::vector<int> schedule() override;

    Exchange& exchange() { return exchange_; }

private:
    Exchange::Layout exchangeLayout(size_t reducers) const;
    Exprs combinedKeys() const;
    std::optional<Combiner> makeCombiner() const;
    Exprs exprsToSend() const;
    void produce(const Morsel& morsel) override;

    /// Takes the keys and a partial for each aggregate.
    void offer(Exchange::Rows rows, const Morsel& morsel);
    void send(Exchange::Rows rows, const Morsel& morsel);
    void sendCombined(size_t part, size_t worker);

    const GroupBy& groupBy_;
    const Shuffle* shuffle_;
    GroupingLayout layout_;
    Exchange exchange_;
    bool weighted_;

    std::optional<Combiner> combiner_;
    Evaluators evaluators_;
    PerWorker<GroupReducer> reducers_;
    std::atomic<uint64_t> rawRows_ = 0;
    std::atomic<uint64_t> rawValueBytes_ = 0;
    std::optional<FirstGroups> firstGroups_;
    std::vector<Exchange::Slice> slices_;
};

} // namespace skep::exec
