#pragma once

#include "catalog/table.h"
#include "settings/settings.h"
#include "sql/command.h"

// Turns the clauses of DDL into the catalog's terms, and checks them.

namespace skep {

/// The table that a statement other than CREATE TABLE ... LIKE describes. For CREATE TABLE ... AS SELECT,
/// `selected` holds the query's columns, and those that PARTITIONED BY names become partition columns.
/// Without LOCATION, the location is empty until the table is created.
Table defineTable(const sql::CreateTable& create, const std::string& currentDatabase,
                  const Settings& settings, const Schema& selected = {});

/// The stand-in table of INSERT OVERWRITE DIRECTORY.
Table defineDirectory(const sql::DirectoryTarget& target, const Schema& selected);

/// The absolute path that a LOCATION or INPATH names. Refuses hdfs:// and other schemes.
/// A relative path starts at `base`, or else at the working folder.
std::string localPath(const sql::Text& location, const std::string& base = {});

std::vector<TableColumn> defineColumns(const sql::ColumnDefinitions& definitions);

/// Sets the SerDe and its properties.
void applyRowFormat(StorageFormat& format, const sql::RowFormat& clause);

/// What ROW FORMAT and STORED AS make of `format`.
StorageFormat defineFormat(StorageFormat format, const std::optional<sql::RowFormat>& rows,
                           const std::optional<sql::FileFormat>& files);

/// Sets the classes of STORED AS, and keeps the SerDe's properties.
void applyFileFormat(StorageFormat& format, const sql::FileFormat& clause);

/// Sets TBLPROPERTIES, and acts on those that Hive gives a meaning: EXTERNAL and bucketing_version.
void applyProperties(Table& table, const sql::PropertyList& properties);

/// Refuses columns that clash, or that the table's format cannot hold; makes all those of a CSV table STRING.
void settleColumns(Table& table);

/// These check their columns against the table's.
Bucketing defineBucketing(const sql::BucketSpec& spec, const Table& table);
SkewedValues defineSkew(const sql::SkewSpec& spec, const Table& table);

} // namespace skep
