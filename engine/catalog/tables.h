#pragma once

#include "catalog/trash.h"
#include "types/error.h"

namespace skep {

/// Refuses a name that is more than letters, digits and underscores: it becomes the name of a folder.
void checkName(std::string_view kind, std::string_view name, Span span = {});

Database requireDatabase(const Snapshot& snapshot, const std::string& name, Span span = {});

/// The folder of a table that was given no LOCATION.
std::string defaultLocation(const Snapshot& snapshot, const Table& table);

/// Refuses a folder that the table could not make, or empty, without harm to the warehouse.
void checkLocation(const Change& change, const Table& table, const std::string& location);

/// An empty location becomes the default one.
void createDatabase(Change& change, Database database);

/// Gives the table its id, and its folder if it has no location. Files that are there already become its own.
void createTable(Change& change, Table& table);

/// Stores a table's new definition.
void updateTable(Change& change, Table& table);

void addPartition(Change& change, const Table& table, const PartitionRecord& partition);

/// With its indexes.
void dropTable(Change& change, const Table& table, const Disposal& disposal);

/// The table as it is now. Refuses one that was dropped, or altered so that files written for `planned` would
/// not fit it.
TablePtr requireUnchanged(const Snapshot& snapshot, const Table& planned);

} // namespace skep
