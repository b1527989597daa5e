#pragma once

#include "exec/shuffle/sort_words.h"

namespace skep::exec {

/// The order of some chunked rows, and where their keys change.
struct SortedRows {
    std::vector<RowRef> rows;

    /// For each of `rows`, how many leading sort columns it has in common with the row before it.
    std::vector<uint16_t> shared;

    /// The next position after `at`, up to `end`, where one of the first `columns` changes.
    size_t runEnd(size_t at, size_t end, size_t columns) const {
        ++at;
        while (at < end && shared[at] >= columns)
            ++at;
        return at;
    }
};

/// Sorts on all cores, whatever the keys' skew. Equal rows keep the order of their chunks.
/// The columns are primitive.
SortedRows sortRows(std::span<const size_t> chunkSizes, const std::vector<SortColumn>& columns,
                    Workers& workers);

} // namespace skep::exec
