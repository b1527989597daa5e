#include "catalog/tables.h"

#include "catalog/disk/disk.h"
#include "catalog/partitions.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <ctime>

namespace skep {

void checkName(std::string_view kind, std::string_view name, Span span) {
    constexpr size_t longest = 128;
    if (name.empty() || name.size() > longest ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != name.npos)
        throw semanticError(
            fmt::format("'{}' cannot be the name of {}: use up to {} ASCII letters, digits and "
                        "underscores.",
                        name, kind, longest),
            span);
}

Database requireDatabase(const Snapshot& snapshot, const std::string& name, Span span) {
    if (std::optional<Database> database = snapshot.metastore().findDatabase(name))
        return *database;
    throw semanticError(
        fmt::format("Database does not exist: {}.{}", name, didYouMean(name, snapshot.databases())), span);
}

std::string defaultLocation(const Snapshot& snapshot, const Table& table) {
    return fmt::format("{}/{}", requireDatabase(snapshot, table.database).location, table.name);
}

void checkLocation(const Change& change, const Table& table, const std::string& location) {
    if (table.kind != Table::Kind::External)
        change.checkIsApart(location);
    else if (!disk::exists(location))
        change.checkIsOutside(location);
}

void createDatabase(Change& change, Database database) {
    checkName("a database", database.name);
    if (database.location.empty())
        database.location = fmt::format("{}/{}.db", change.warehouseFolder(), database.name);
    change.checkIsOutside(database.location);
    change.makeFolder(database.location);
    change.metastore().putDatabase(database);
}

void createTable(Change& change, Table& table) {
    checkName("a table", table.name);
    requireDatabase(change, table.database);
    if (table.temporary)
        change.startTemporaryTables();
    if (change.storeOf(table).findTable(table.database, table.name))
        throw semanticError(fmt::format("Table {} already exists.", table.fullName()));
    if (table.kind != Table::Kind::View) {
        if (table.location.empty())
            table.location = table.temporary ? change.newTemporaryFolder() : defaultLocation(change, table);
        checkLocation(change, table, table.location);
        change.makeFolder(table.location);
    }
    if (table.createTime == 0)
        table.createTime = std::time(nullptr);
    updateTable(change, table);
}

void updateTable(Change& change, Table& table) {
    table.properties[ddlTimeProperty] = std::to_string(std::time(nullptr));
    change.storeOf(table).putTable(table);
}

void addPartition(Change& change, const Table& table, const PartitionRecord& partition) {
    checkLocation(change, table, partition.location);
    change.makeFolder(partition.location);
    change.storeOf(table).putPartition(table, partition);
}

void dropTable(Change& change, const Table& table, const Disposal& disposal) {
    for (const Index& index : table.indexes)
        if (const TablePtr entries = change.metastore().findTable(table.database, index.table))
            dropTable(change, *entries, disposal);
    TrashBin bin(change, table, disposal);
    bin.takeTable();
    bin.close();
}

TablePtr requireUnchanged(const Snapshot& snapshot, const Table& planned) {
    TablePtr table = snapshot.storeOf(planned).findTable(planned.id);
    if (!table || table->schema() != planned.schema() || mergedFormat(*table) != mergedFormat(planned) ||
        table->bucketing != planned.bucketing)
        throw executionError(
            fmt::format("Another session {} {} while this statement ran, so nothing was written.",
                        table ? "altered" : "dropped", planned.fullName()));
    return table;
}

} // namespace skep
