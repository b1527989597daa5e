#pragma once

#include "catalog/table.h"

namespace skep {

/// A reader of the partition's files, whose batches hold the `wanted` columns of the table. If the table's
/// columns have changed since the partition was made, values are converted by position and new ones are NULL.
std::unique_ptr<Reader> makePartitionReader(const Table& table, const Partition& partition,
                                            const std::vector<int>& wanted,
                                            const std::vector<ColumnBounds>& bounds = {});

/// Whether a reader made for one of these partitions of a table serves the other too.
inline bool sameLayout(const Partition& a, const Partition& b) {
    return a.format == b.format && a.ownColumns == b.ownColumns;
}

} // namespace skep
