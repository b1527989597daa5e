#pragma once

#include "catalog/metastore/records.h"
#include "catalog/snapshot.h"

namespace skep::commands {

/// A statement that makes the table or view again.
std::string createTableText(const Table& table, bool withDatabase);
std::string createDatabaseText(const Database& database);

/// The table's properties with those that Hive keeps beside them: EXTERNAL and, without partitions,
/// statistics.
Properties shownProperties(const Snapshot& snapshot, const Table& table);

/// numFiles, totalSize and, if it is known, numRows.
Properties statisticsOf(const Snapshot& snapshot, const Table& table, const PartitionRecord& record);

} // namespace skep::commands
