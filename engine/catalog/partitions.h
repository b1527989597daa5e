#pragma once

#include "catalog/metastore/records.h"
#include "catalog/snapshot.h"

namespace skep {

/// The partitions whose first values equal `leading`, in the order of their names. A table without partition
/// columns has one with no name, which the metastore holds only while its files are not in the right buckets.
std::vector<PartitionRecord> partitionRecords(const Snapshot& snapshot, const Table& table,
                                              std::span<const std::string> leading = {});

/// The same, but if few of them pass the test, only those: the others cost no more than their names.
std::vector<PartitionRecord> likelyPartitions(const Snapshot& snapshot, const Table& table,
                                              std::span<const std::string> leading,
                                              const CatalogView::PartitionTest& test);

/// The partition of this name, or else one that spells the same values in another way.
std::optional<PartitionRecord> findPartition(const Snapshot& snapshot, const Table& table,
                                             const std::string& name);

/// The records as readers need them.
std::vector<Partition> readablePartitions(const Table& table, const std::vector<PartitionRecord>& records);
Partition readablePartition(const Table& table, const PartitionRecord& record);

/// The format of new files: the SerDe's properties, with the table's over them.
StorageFormat mergedFormat(const Table& table);

inline bool isOrc(const StorageFormat& format) { return format.serde.ends_with(".OrcSerde"); }

} // namespace skep
