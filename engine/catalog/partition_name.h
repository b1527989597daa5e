#pragma once

#include "catalog/table.h"
#include "types/error.h"

// A partition's name is its path below the table's folder: `ds=2013-07-21/site=a%2Fb`.

namespace skep {

/// Hive's %XX for the characters that a folder's name cannot hold.
std::string escapePathName(std::string_view text);
std::string unescapePathName(std::string_view name);

/// The name for values of the table's first partition columns.
std::string partitionName(const Table& table, std::span<const std::string> texts);

std::vector<std::string> partitionTexts(std::string_view name);

/// A text that does not fit its column, as that of the default partition may not, is NULL.
std::vector<Value> partitionValues(const Table& table, std::string_view name);

/// The values of many partitions, a row for each.
Batch partitionValueColumns(const Table& table, const std::vector<std::string>& names);

/// The name with each value spelled in its type's one way, so that `month=07` and `month=7` are one key.
std::string partitionKey(const Table& table, std::span<const std::string> texts);

/// A value as Hive spells it in a partition's name; nothing for NULL.
std::string partitionText(Item item, const DataType& type);

/// A value that a statement gives for a column, as Hive spells it. Refuses one that does not fit.
std::string checkedPartitionText(const TableColumn& column, const std::string& text,
                                 std::string_view defaultPartition, Span span = {});

} // namespace skep
