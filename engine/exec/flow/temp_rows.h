#pragma once

#include "exec/flow/step.h"

#include <map>

namespace skep::exec {

/// What Hive would keep in a temporary file or a hash table file between stages. Here it stays in memory.
class TempRows {
public:
    /// From any thread. Rows are read back in the order of their morsels.
    void add(const Batch& batch, const Morsel& morsel);

    std::vector<Batch> batches() const;
    uint64_t rows() const { return rows_; }
    uint64_t bytes() const { return bytes_; }
    void clear() { batches_.clear(); }

private:
    std::mutex mutex_;
    std::multimap<std::pair<size_t, size_t>, Batch> batches_;
    uint64_t rows_ = 0;
    uint64_t bytes_ = 0;
};

} // namespace skep::exec
