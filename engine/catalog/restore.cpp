#include "catalog/restore.h"

#include "catalog/disk/disk.h"
#include "catalog/indexes/index_table.h"
#include "catalog/partitions.h"
#include "catalog/tables.h"
#include "catalog/write/export.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {

namespace {

using Wanted = std::function<bool(const std::string&)>;

/// Takes the wanted partitions out of the stored entry, and returns them as an entry of their own.
TrashEntry withdraw(Change& change, TrashEntry entry, const Wanted& wanted) {
    TrashEntry rest = entry;
    std::erase_if(rest.partitions, [&](const PartitionRecord& partition) { return wanted(partition.name); });
    if (rest.partitions.empty()) {
        change.metastore().removeTrash(entry.id);
        return entry;
    }
    if (entry.tableDropped)
        throw semanticError(fmt::format("{} was dropped whole, and comes back whole: leave out PARTITION.",
                                        entry.table.fullName()));
    std::erase_if(rest.folders, [&](const TrashEntry::Folder& folder) { return wanted(folder.partition); });
    change.metastore().putTrash(rest);
    std::erase_if(entry.partitions,
                  [&](const PartitionRecord& partition) { return !wanted(partition.name); });
    std::erase_if(entry.folders, [&](const TrashEntry::Folder& folder) { return !wanted(folder.partition); });
    return entry;
}

/// `locations` says where the files of each partition go, and with no name those of the table's folder.
void bringBack(Change& change, const TrashEntry& entry, const std::map<std::string, std::string>& locations) {
    for (const auto& [partition, held] : entry.folders)
        change.moveContents(held, locations.at(partition));
}

/// Makes `table`, with the entry's partitions and files. If `gather`, all its partitions come into its
/// folder.
void recreate(Change& change, const TrashEntry& entry, Table table, bool gather) {
    if (!change.metastore().findDatabase(table.database))
        createDatabase(change, {.name = table.database});
    if (change.metastore().findTable(table.database, table.name))
        throw semanticError(fmt::format(
            "Table {} exists. Restore the old one beside it, with AS and another name.", table.fullName()));
    createTable(change, table);
    if (!entry.folders.empty() && !change.list(table.location).empty())
        throw executionError(fmt::format(
            "{} holds other files now. Restore the table with AS and another name.", table.location));
    std::map<std::string, std::string> locations{{"", table.location}};
    std::vector<PartitionRecord> partitions = entry.partitions;
    for (PartitionRecord& partition : partitions) {
        const bool travelsWithTable =
            entry.tableDropped && disk::isWithin(partition.location, entry.table.location);
        partition.location = gather && !travelsWithTable
                                 ? newPartition(table, partition.name).location
                                 : disk::rebased(partition.location, entry.table.location, table.location);
        locations[partition.name] = partition.location;
    }
    bringBack(change, entry, locations);
    for (const PartitionRecord& partition : partitions)
        if (!partition.name.empty() || partition.layout->bucketing != table.bucketing)
            addPartition(change, table, partition);
    for (const Index& index : table.indexes)
        createIndexTable(change, table, index);
}

void restoreData(Change& change, const TrashEntry& entry, const Disposal& disposal) {
    const TablePtr table = change.metastore().findTable(entry.table.id);
    if (!table)
        throw semanticError(
            fmt::format("Table {} has been dropped since. Restore it first, or restore this data with "
                        "AS and another name.",
                        entry.table.fullName()));
    if (table->partitionColumns.empty() && table->format != entry.table.format)
        throw semanticError(
            fmt::format("The format of {} has changed since. Restore this data with AS and another name.",
                        table->fullName()));
    TrashBin displaced(change, *table, disposal);
    std::map<std::string, std::string> locations;
    for (PartitionRecord partition : entry.partitions) {
        partition.location = disk::rebased(partition.location, entry.table.location, table->location);
        if (std::ranges::count(entry.folders, partition.name, &TrashEntry::Folder::partition) > 0) {
            const PartitionRecord current = findPartition(change, *table, partition.name).value_or(partition);
            partition.location = current.location;
            displaced.takeData(current);
        }
        if (!partition.name.empty() || partition.layout->bucketing != table->bucketing)
            addPartition(change, *table, partition);
        locations[partition.name] = partition.location;
    }
    displaced.close();
    bringBack(change, entry, locations);
}

} // namespace

void restoreInPlace(Change& change, TrashEntry entry, const Wanted& wanted, const Settings& settings) {
    entry = withdraw(change, std::move(entry), wanted);
    Disposal disposal("RESTORE", settings);
    disposal.days = std::max<int64_t>(disposal.days, 1);
    if (entry.tableDropped) {
        recreate(change, entry, entry.table, false);
    } else if (!entry.table.name.empty()) {
        restoreData(change, entry, disposal);
    } else {
        TrashBin displaced(change, entry.table, disposal);
        clearExport(change, entry.table, displaced);
        displaced.close();
        bringBack(change, entry, {{"", entry.table.location}});
    }
}

void restoreAs(Change& change, TrashEntry entry, const Wanted& wanted, const std::string& database,
               const std::string& name) {
    if (entry.table.name.empty())
        throw semanticError("An export goes back to its folder: leave out AS.");
    requireDatabase(change, database);
    entry = withdraw(change, std::move(entry), wanted);
    Table table = entry.table;
    table.database = database;
    table.name = name;
    table.indexes.clear();
    if (!entry.tableDropped)
        table.id = 0;
    const bool hasFiles = !entry.folders.empty();
    if (hasFiles) {
        table.kind = Table::Kind::Managed;
        table.location.clear();
    }
    recreate(change, entry, std::move(table), hasFiles);
}

} // namespace skep
