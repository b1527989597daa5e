#include "catalog/commit/area.h"
#include "catalog/partition_reader.h"
#include "catalog/tables.h"
#include "catalog/write/table_update.h"
#include "session/commands/partition_scan.h"

#include <fmt/core.h>

namespace skep::commands {

namespace {

void checkMergeable(const Table& table, const PartitionRecord& partition, Span span) {
    const char* obstacle = nullptr;
    if (!isOrc(table.format) && !table.format.inputFormat.ends_with("RCFileInputFormat"))
        obstacle = "is stored neither as ORC nor as RCFile";
    else if (table.kind == Table::Kind::External)
        obstacle = "is external";
    else if (table.bucketing.buckets > 0 || table.skewed.storedAsDirectories)
        obstacle = "keeps its rows in certain files";
    else if (partition.layout->format != table.format ||
             schemaOf(partition.layout->columns) != table.schema())
        obstacle = "has been altered since this partition was made";
    if (obstacle)
        throw semanticError(
            fmt::format("CONCATENATE cannot merge the files of {}, which {}. INSERT OVERWRITE it "
                        "from itself instead.",
                        table.fullName(), obstacle),
            span);
}

} // namespace

Result concatenate(const sql::AlterTable& alter, const Context& context) {
    Snapshot snapshot(context.warehouse);
    const TablePtr table = requireWritableTable(snapshot, alter.name, context);
    const PartitionRecord record = requirePartition(snapshot, *table, alter.partition, context);
    checkMergeable(*table, record, alter.name.span);
    const ListedPartition listed = listPartitions(snapshot, *table, {record}).front();
    if (listed.files.size() < 2)
        return {};
    StagingArea staging(context.warehouse);
    snapshot.endPlanning();

    NewFiles merged{record.name, {{staging.newFolder(record.location) + "/merged", "000000_0"}}, 0};
    const auto reader = makePartitionReader(*table, listed.partition, allColumns(*table));
    const auto writer = makeWriter(mergedFormat(*table), table->schema(), merged.files.front().path, "");
    for (const DataFile& file : listed.files)
        scanFile(*reader, file, context, [&](const Batch& batch) {
            writer->write(batch);
            *merged.rows += batch.rows;
        });
    writer->close();

    Result result;
    Change change(context.warehouse);
    const TablePtr current = requireUnchanged(change, *table);
    const PartitionRecord now = requirePartition(change, *current, alter.partition, context);
    if (listPartitions(change, *current, {now}).front().fingerprint != listed.fingerprint)
        throw executionError(fmt::format(
            "{} was written to while its files were merged, so nothing was changed.", table->fullName()));
    TableUpdate update(change, current, {"CONCATENATE", context.settings}, result.warnings);
    update.put(merged, true);
    update.close();
    change.commit();
    return result;
}

} // namespace skep::commands
