#pragma once

#include "exec/shuffle/chunked_rows.h"

namespace skep::exec {

/// Keeps the first rows by some keys, which are the leading columns of the batches.
class TopRows {
public:
    TopRows(const std::vector<SortKey>& keys, uint64_t count);

    void add(const Batch& batch);

    /// The best rows in order, in chunks. It then starts afresh.
    std::vector<Batch> take();

private:
    /// The rows whose first key is no worse than that of the last row kept.
    std::vector<uint32_t> contenders(const Column& firstKey) const;
    void prune();

    std::vector<Ordering> order_;
    uint64_t count_;
    std::vector<Batch> kept_;
    uint64_t keptRows_ = 0;
    std::optional<Column> worst_;
};

} // namespace skep::exec
