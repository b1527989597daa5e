#pragma once

#include "session/commands/lookup.h"

namespace skep::commands {

/// A partition with the files that a snapshot listed, for a command that reads its rows.
struct ListedPartition {
    Partition partition;
    std::vector<DataFile> files;
    uint64_t fingerprint = 0;
};

std::vector<ListedPartition> listPartitions(const Snapshot& snapshot, const Table& table,
                                            const std::vector<PartitionRecord>& records);

/// Reads one whole file, unless the user stops the statement.
void scanFile(Reader& reader, const DataFile& file, const Context& context,
              const std::function<void(const Batch&)>& consume);

/// The positions of all the data columns.
std::vector<int> allColumns(const Table& table);

} // namespace skep::commands
