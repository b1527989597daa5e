#include "planner/bind/table_definition.h"

#include "catalog/disk/disk.h"
#include "catalog/partitions.h"
#include "catalog/tables.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {

namespace {

/// Hive's own records, which DDL from a cluster carries along. They describe the files that were there.
bool isStatistic(std::string_view key) {
    constexpr std::string_view keys[] = {
        "COLUMN_STATS_ACCURATE", "numFiles", "numFilesErasureCoded", "numRows", "numPartitions",
        "rawDataSize",           "totalSize"};
    return std::ranges::count(keys, key) > 0;
}

bool holdsVoid(const DataType& type) {
    return type.kind() == TypeKind::Void ||
           (type.isNested() &&
            std::ranges::any_of(type.children(), [](const Field& field) { return holdsVoid(field.type); }));
}

std::string requireColumn(const sql::Name& name, const Table& table, std::string_view clause) {
    std::vector<std::string> known;
    known.reserve(table.columns.size());
    for (const TableColumn& column : table.columns)
        known.push_back(column.name);
    if (std::ranges::count(known, name.text) > 0)
        return name.text;
    if (std::ranges::count(table.partitionColumns, name.text, &TableColumn::name) > 0)
        throw semanticError(fmt::format("{} cannot name the partition column {}.", clause, name.text),
                            name.span);
    throw semanticError(fmt::format("{} names {}, which is not a column of the table.{}", clause, name.text,
                                    didYouMean(name.text, known)),
                        name.span);
}

std::vector<std::string> requireColumns(const sql::Names& names, const Table& table,
                                        std::string_view clause) {
    std::vector<std::string> columns;
    columns.reserve(names.size());
    for (const sql::Name& name : names)
        columns.push_back(requireColumn(name, table, clause));
    return columns;
}

std::vector<TableColumn> selectedColumns(const Schema& selected) {
    std::vector<TableColumn> columns;
    for (const Field& field : selected) {
        if (holdsVoid(field.type))
            throw semanticError(fmt::format("Column {} is always NULL and so has no type. Give it one, as in "
                                            "CAST(NULL AS STRING).",
                                            field.name));
        columns.push_back({field.name, field.type});
    }
    return columns;
}

void takePartitionColumns(Table& table, const sql::ColumnDefinitions& named) {
    for (const sql::ColumnDefinition& definition : named) {
        const auto column = std::ranges::find(
            table.columns, requireColumn(definition.name, table, "PARTITIONED BY"), &TableColumn::name);
        table.partitionColumns.push_back(
            {column->name, definition.type.value_or(column->type), definition.comment.value_or("")});
        table.columns.erase(column);
    }
}

} // namespace

Table defineTable(const sql::CreateTable& create, const std::string& currentDatabase,
                  const Settings& settings, const Schema& selected) try {
    Table table{.database = create.name.database(currentDatabase),
                .name = create.name.table(),
                .kind = create.external ? Table::Kind::External : Table::Kind::Managed,
                .temporary = create.temporary};
    checkName("a table", table.name);
    if (create.query) {
        table.columns = selectedColumns(selected);
        takePartitionColumns(table, create.partitionColumns);
    } else {
        table.columns = defineColumns(create.columns);
        table.partitionColumns = defineColumns(create.partitionColumns);
    }
    if (create.location)
        table.location = localPath(*create.location);
    table.format = defineFormat(namedFormat(lowerCase(settings.text("hive.default.fileformat"))),
                                create.rowFormat, create.fileFormat);
    if (create.buckets)
        table.bucketing = defineBucketing(*create.buckets, table);
    if (create.skewed)
        table.skewed = defineSkew(*create.skewed, table);
    applyProperties(table, create.properties);
    if (create.comment)
        table.properties["comment"] = *create.comment;
    settleColumns(table);
    return table;
} catch (Error& error) {
    if (error.span.empty())
        error.span = create.name.span;
    throw;
}

Table defineDirectory(const sql::DirectoryTarget& target, const Schema& selected) {
    Table table{.kind = Table::Kind::External,
                .location = localPath(target.path),
                .format = defineFormat({}, target.rowFormat, target.fileFormat)};
    for (const Field& field : selected)
        table.columns.push_back({fmt::format("_col{}", table.columns.size()), field.type});
    checkFormat(table.format, table.schema());
    return table;
}

std::string localPath(const sql::Text& location, const std::string& base) {
    std::string path = location.value;
    if (path.starts_with("file://localhost/"))
        path.erase(0, std::string_view("file://localhost").size());
    else if (path.starts_with("file:"))
        path.erase(0, std::string_view(path.starts_with("file:///") ? "file://" : "file:").size());
    else if (const size_t colon = path.find(":/"); colon != std::string::npos && colon < path.find('/'))
        throw semanticError(
            fmt::format("Skep keeps its data on this computer, and cannot reach {}:// paths. Copy "
                        "the folder here and give its local path, or leave LOCATION out.",
                        path.substr(0, colon)),
            location.span);
    if (path.empty() || path.find('\0') != std::string::npos)
        throw semanticError("A path cannot be empty, or hold a zero byte.", location.span);
    return disk::absolutePath(base.empty() || path.starts_with('/') ? path : base + '/' + path);
}

std::vector<TableColumn> defineColumns(const sql::ColumnDefinitions& definitions) {
    std::vector<TableColumn> columns;
    for (const sql::ColumnDefinition& definition : definitions) {
        if (definition.name.text.find_first_of(".:") != std::string::npos)
            throw semanticError("A column's name cannot hold a dot or a colon.", definition.name.span);
        if (!definition.type)
            throw semanticError(fmt::format("Column {} needs a type.", definition.name.text),
                                definition.name.span);
        columns.push_back({definition.name.text, *definition.type, definition.comment.value_or("")});
    }
    return columns;
}

StorageFormat defineFormat(StorageFormat format, const std::optional<sql::RowFormat>& rows,
                           const std::optional<sql::FileFormat>& files) {
    if (files)
        applyFileFormat(format, *files);
    if (rows)
        applyRowFormat(format, *rows);
    return format;
}

void applyRowFormat(StorageFormat& format, const sql::RowFormat& clause) {
    if (!clause.serde.empty())
        format.serde = clause.serde;
    for (const auto& [key, value] : clause.properties)
        format.properties[key] = value;
}

void applyFileFormat(StorageFormat& format, const sql::FileFormat& clause) try {
    if (clause.name.empty())
        format = {clause.serde.empty() ? format.serde : clause.serde, clause.inputFormat, clause.outputFormat,
                  format.properties};
    else
        format.properties = std::exchange(format, namedFormat(clause.name.text)).properties;
} catch (Error& error) {
    error.span = clause.span;
    throw;
}

void applyProperties(Table& table, const sql::PropertyList& properties) {
    for (const auto& [key, value] : properties) {
        if (key == "EXTERNAL" && table.kind != Table::Kind::View) {
            table.kind = equalsIgnoringCase(value, "true") ? Table::Kind::External : Table::Kind::Managed;
            continue;
        }
        if (key == "bucketing_version") {
            if (value != "1" && value != "2")
                throw semanticError(fmt::format("bucketing_version must be 1 or 2, not '{}'.", value));
            table.bucketing.version = value == "2" ? 2 : 1;
        }
        if (!isStatistic(key))
            table.properties[key] = value;
    }
}

void settleColumns(Table& table) {
    const bool isView = table.kind == Table::Kind::View;
    if (!isView && holdsOnlyStrings(table.format))
        for (TableColumn& column : table.columns)
            column = {column.name, TypeKind::String, "from deserializer"};
    if (!isView)
        checkFormat(mergedFormat(table), table.schema());
    if (table.columns.empty())
        throw semanticError("A table needs at least one column that is not a partition column.");

    std::set<std::string_view> seen;
    for (const TableColumn& column : table.columns)
        if (!seen.insert(column.name).second)
            throw semanticError(fmt::format("Duplicate column name: {}.", column.name));
    for (const TableColumn& column : table.partitionColumns) {
        if (!seen.insert(column.name).second)
            throw semanticError(
                fmt::format("Partition column {} has the name of another column. Its values are "
                            "in the folders' names, so leave it out of the list of columns.",
                            column.name));
        if (column.type.isNested())
            throw semanticError(fmt::format("Partition column {} must have a primitive type, not {}.",
                                            column.name, column.type.name()));
    }
}

Bucketing defineBucketing(const sql::BucketSpec& spec, const Table& table) {
    constexpr int mostBuckets = 100'000;
    if (spec.buckets < 1 || spec.buckets > mostBuckets)
        throw semanticError(fmt::format("The number of buckets must be from 1 to {}.", mostBuckets),
                            spec.span);
    Bucketing bucketing{
        spec.buckets, requireColumns(spec.columns, table, "CLUSTERED BY"), {}, table.bucketing.version};
    for (const auto& [name, ascending] : spec.sortedBy)
        bucketing.sortedBy.push_back({requireColumn(name, table, "SORTED BY"), ascending});
    return bucketing;
}

SkewedValues defineSkew(const sql::SkewSpec& spec, const Table& table) {
    for (const std::vector<std::string>& values : spec.values)
        if (values.size() != spec.columns.size())
            throw semanticError(
                fmt::format("SKEWED BY names {} columns, but an entry after ON has {} values.",
                            spec.columns.size(), values.size()),
                spec.span);
    return {requireColumns(spec.columns, table, "SKEWED BY"), spec.values, spec.storedAsDirectories};
}

} // namespace skep
