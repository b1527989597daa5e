#pragma once

#include "exec/grouping/grouping_layout.h"
#include "exec/shuffle/exchange.h"
#include "expr/evaluator.h"

namespace skep::exec {

/// Merges the sorted rows of one slice of an exchange into whole groups. Each thread has its own.
class GroupReducer {
public:
    GroupReducer(const GroupBy& groupBy, const GroupingLayout& layout, Exchange& exchange);

    /// The operator's output for the slice.
    Batch reduce(Exchange::Slice slice, size_t worker);

    /// The row that an aggregate without keys, or the empty grouping set, has even of no rows.
    Batch groupOfNoRows();

private:
    void reset();
    void fold(size_t begin, RowList groups);
    void foldDistinct(size_t aggregate, size_t begin, RowList groups, const Column* sets);
    Batch withAggregates(Batch keys, RowList groups) const;

    /// Hive's random reducers each put out a row for the keys they got. Here the first of a key's rows has
    /// its whole state, and the others are empty.
    Batch dealOut(const Batch& keys, std::span<const size_t> starts, size_t worker);

    const GroupBy& groupBy_;
    const GroupingLayout& layout_;
    Exchange& exchange_;
    std::vector<Evaluator> distinctArguments_;
    std::vector<std::unique_ptr<Accumulator>> accumulators_;
};

} // namespace skep::exec
