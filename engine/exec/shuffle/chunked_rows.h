#pragma once

#include "exec/shuffle/sorted_rows.h"
#include "plan/clauses.h"

namespace skep::exec {

/// A column to sort by, and how.
struct Ordering {
    size_t column = 0;
    bool ascending = true;
    bool nullsFirst = true;
};

/// The order of keys that are the columns from `first` on.
std::vector<Ordering> leadingOrder(std::span<const SortKey> keys, size_t first = 0);

/// Rows that stay in the batches they came in. Sorting them moves only references.
class ChunkedRows {
public:
    explicit ChunkedRows(size_t columns) : columns_(columns) {}

    /// At most chunkRows rows, though columns may be longer. A column is null in chunks that do not have it.
    void add(const Batch& chunk);

    const ChunkedColumn& operator[](size_t column) const { return columns_[column]; }

    SortedRows sort(std::span<const Ordering> order, Workers& workers) const;
    Batch gather(std::span<const size_t> columns, RowRefs rows) const;

private:
    std::vector<size_t> sizes_;
    std::vector<ChunkedColumn> columns_;
};

/// Calls `take` with consecutive parts of the batch that each fit a chunk.
void forEachChunk(const Batch& batch, const std::function<void(const Batch&)>& take);

} // namespace skep::exec
