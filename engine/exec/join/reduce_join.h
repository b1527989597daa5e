#pragma once

#include "exec/flow/temp_rows.h"
#include "exec/join/joiner.h"
#include "exec/shuffle/exchange.h"

namespace skep::exec {

/// A join in the reducers, over the runs of equal keys in an exchange.
class ReduceJoin : public Step {
public:
    /// `temps` has the places for the keys that hive.optimize.skewjoin sets aside.
    ReduceJoin(Workers& workers, const Operator& op, std::vector<Attributes> inputs, Exchange& exchange,
               std::span<TempRows> temps);

    std::vector<int> schedule() override;

private:
    /// A slice; or for one hot key, which all cores share, a part of one input's rows with all of the
    /// others'.
    struct Share {
        int reducer = 0;
        std::vector<std::pair<size_t, size_t>> ranges;
        bool counts = true;             // false for all parts of a hot key but the first
        std::vector<size_t> hotKeyRows; // of each input
    };

    void addShares(Exchange::Slice slice);
    void produce(const Morsel& morsel) override;

    /// Sorts the rows out by input, and gives each input its rows for each key.
    void matchUp(const Share& share, std::vector<JoinInput>& inputs,
                 std::vector<std::vector<RowRef>>& rows) const;
    bool matchesNothing(RowRef row) const;
    void countBuffered(const Share& share, std::span<const JoinInput> inputs, size_t worker);
    void setAsideHotKeys(std::span<JoinInput> inputs, std::span<const std::vector<RowRef>> rows,
                         const Morsel& morsel);

    const Join& join_;
    std::vector<Attributes> shuffled_;
    std::vector<Attributes> needed_; // by the output or an ON clause
    std::vector<Positions> positions_;
    Exchange& exchange_;
    std::span<TempRows> temps_;
    PerWorker<Joiner> joiners_;
    std::vector<const ChunkedColumn*> nullableKeys_;
    std::vector<Share> shares_;
};

} // namespace skep::exec
