#pragma once

#include "exec/flow/columns.h"
#include "exec/grouping/map_tally.h"
#include "plan/operator.h"

namespace skep::exec {

/// Folds rows into groups, in a hash table for each thread. The tables are never merged: the sort of the
/// shuffle that follows brings a group's parts together.
class Combiner {
public:
    /// Each row weighs one, unless there is a `tally` to say what Hive's mappers would send.
    Combiner(Workers& workers, std::vector<DataType> keyTypes, std::vector<AggregateCall> aggregates,
             MapTally* tally);

    /// What to evaluate to get the columns that `add` takes.
    Exprs withArguments(Exprs keys) const;

    /// If so, rows must come in order.
    bool needsOrder() const { return needsOrder_; }

    void add(const Batch& keysAndArguments, const Morsel& morsel);

    /// Makes sure that an aggregate without keys has its one group, and adds to that group's weight.
    void addEmptyRows(int count);

    /// Once all rows are in: the number of parts that `part` can then give, on any thread.
    size_t finish();

    /// The keys, a partial for each aggregate (NULL for a DISTINCT one), and the weight.
    Batch part(size_t index) const;

    /// Frees the tables, once their parts have been taken.
    void clear() { tables_.clear(); }

private:
    struct Table {
        KeyTable keys;
        std::vector<std::unique_ptr<Accumulator>> accumulators;
        MapTally::Sent weights;
        KeyHashes hashes;
        std::vector<uint32_t> groups;
    };

    Table makeTable() const;
    void findGroups(Table& table, const Batch& keys) const;

    std::vector<DataType> keyTypes_;
    std::vector<AggregateCall> aggregates_;
    MapTally* tally_;
    bool needsOrder_;
    PerWorker<Table> tables_;
    std::vector<std::pair<const Table*, size_t>> parts_; // with the first group of each
};

} // namespace skep::exec
