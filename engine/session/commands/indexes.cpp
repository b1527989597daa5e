#include "catalog/commit/area.h"
#include "catalog/disk/data_files.h"
#include "catalog/indexes/index_builder.h"
#include "catalog/indexes/index_table.h"
#include "catalog/partition_reader.h"
#include "catalog/tables.h"
#include "catalog/write/table_update.h"
#include "session/commands/partition_scan.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep::commands {

namespace {

Index::Kind indexKind(const sql::Text& handler) {
    const std::string name = lowerCase(handler.value);
    if (name == "compact" || name.ends_with(".compactindexhandler"))
        return Index::Kind::Compact;
    if (name == "bitmap" || name.ends_with(".bitmapindexhandler"))
        return Index::Kind::Bitmap;
    throw semanticError(
        fmt::format("There is no index handler '{}': use 'COMPACT' or 'BITMAP'.", handler.value),
        handler.span);
}

std::vector<std::string> keyColumns(const sql::CreateIndex& create, const Table& table) {
    std::vector<std::string> names;
    for (const sql::Name& name : create.columns) {
        if (table.columns[requireColumn(table.columns, name, table)].type.isNested())
            throw semanticError(fmt::format("Column {} has a nested type, and cannot be indexed.", name.text),
                                name.span);
        if (std::ranges::count(names, name.text) > 0)
            throw semanticError(fmt::format("Column {} is named twice.", name.text), name.span);
        names.push_back(name.text);
    }
    // As in Hive, they come in the table's order.
    std::ranges::sort(names, {},
                      [&](const std::string& name) { return requireColumn(table.columns, {name}, table); });
    return names;
}

const Index* findIndex(const Table& table, const std::string& name) {
    const auto found = std::ranges::find(table.indexes, name, &Index::name);
    return found == table.indexes.end() ? nullptr : &*found;
}

const Index& requireIndex(const Table& table, const sql::Name& name) {
    if (const Index* index = findIndex(table, name.text))
        return *index;
    throw semanticError(fmt::format("Table {} has no index {}.", table.fullName(), name.text), name.span);
}

struct BuiltEntries {
    NewFiles files;
    bool offsetPerRow = true;
};

BuiltEntries buildEntries(const Table& table, const ListedPartition& listed, const Index& index,
                          const Table& entries, const std::string& folder, const Context& context) {
    std::vector<int> wanted;
    wanted.reserve(index.columns.size() + 1);
    for (const std::string& name : index.columns)
        wanted.push_back(requireColumn(table.columns, {name}, table));
    wanted.push_back(offsetColumn);
    BuiltEntries built{{listed.partition.name, {{folder + "/entries", "000000_0"}}}};
    const auto reader = makePartitionReader(table, listed.partition, wanted);
    const auto writer = makeWriter(entries.format, entries.schema(), built.files.files.front().path, "");
    for (const DataFile& file : listed.files) {
        IndexBuilder builder(index.kind, entries);
        scanFile(*reader, file, context, [&](const Batch& batch) { builder.add(batch); });
        builder.write(std::string(relativeName(file, listed.partition.location)), *writer);
        built.offsetPerRow &= builder.hasOffsetPerRow();
    }
    writer->close();
    return built;
}

/// An index whose columns have changed their types starts again with an empty table.
void renewEntriesTable(const sql::RebuildIndex& rebuild, const Context& context) {
    Change change(context.warehouse);
    const TablePtr table = requireStoredTable(change, rebuild.table, context);
    const Index& index = requireIndex(*table, rebuild.name);
    const TablePtr entries = change.metastore().findTable(table->database, index.table);
    if (entries->schema() == indexTable(*table, index).schema())
        return;
    dropTable(change, *entries, {"", context.settings, true});
    createIndexTable(change, *table, index);
    change.commit();
}

} // namespace

Result run(const sql::CreateIndex& create, const Context& context) {
    if (!create.deferredRebuild)
        throw semanticError(
            "Add WITH DEFERRED REBUILD, and then fill the index with ALTER INDEX ... REBUILD.",
            create.name.span);
    Change change(context.warehouse);
    Table table = *requireWritableTable(change, create.table, context);
    if (table.temporary)
        throw semanticError("A temporary table cannot have an index.", create.table.span);
    checkName("an index", create.name.text, create.name.span);
    if (findIndex(table, create.name.text))
        throw semanticError(
            fmt::format("Table {} already has an index {}.", table.fullName(), create.name.text),
            create.name.span);
    const Index index{create.name.text, indexKind(create.handler), keyColumns(create, table),
                      create.inTable.empty()
                          ? fmt::format("{}__{}_{}__", table.database, table.name, create.name.text)
                          : create.inTable.table(),
                      create.comment.value_or("")};
    createIndexTable(change, table, index);
    table.indexes.push_back(index);
    updateTable(change, table);
    change.commit();
    return {};
}

Result run(const sql::RebuildIndex& rebuild, const Context& context) {
    renewEntriesTable(rebuild, context);
    Snapshot snapshot(context.warehouse);
    const TablePtr table = requireStoredTable(snapshot, rebuild.table, context);
    const Index& index = requireIndex(*table, rebuild.name);
    const TablePtr entries = snapshot.metastore().findTable(table->database, index.table);
    const std::vector<ListedPartition> partitions = listPartitions(
        snapshot, *table, PartitionFilter(*table, rebuild.partition, context).require(snapshot));
    StagingArea staging(context.warehouse);
    snapshot.endPlanning();

    std::vector<BuiltEntries> built;
    built.reserve(partitions.size());
    for (const ListedPartition& listed : partitions)
        built.push_back(
            buildEntries(*table, listed, index, *entries, staging.newFolder(entries->location), context));

    Result result;
    Change change(context.warehouse);
    TableUpdate update(change, requireUnchanged(change, *entries), {"", context.settings, true},
                       result.warnings);
    for (size_t i = 0; i < built.size(); ++i) {
        const uint64_t written = update.put(built[i].files, true);
        const Fact upToDate{partitions[i].fingerprint + written,
                            built[i].offsetPerRow ? std::string(offsetPerRow) : ""};
        change.metastore().putFact(*entries, built[i].files.partition, indexSubject, upToDate);
    }
    change.commit();
    return result;
}

Result run(const sql::DropIndex& drop, const Context& context) {
    Change change(context.warehouse);
    const TablePtr found = findTable(change, drop.table, context);
    const Index* index = found ? findIndex(*found, drop.name.text) : nullptr;
    if (!index)
        return nothingToDrop(fmt::format("index {} on {}", drop.name.text, drop.table.table()), drop.ifExists,
                             drop.name.span, context);
    dropTable(change, *change.metastore().findTable(found->database, index->table),
              {"", context.settings, true});
    Table table = *found;
    std::erase_if(table.indexes, [&](const Index& other) { return other.name == index->name; });
    updateTable(change, table);
    change.commit();
    return {};
}

} // namespace skep::commands
