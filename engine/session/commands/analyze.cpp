#include "catalog/facts.h"
#include "catalog/partition_reader.h"
#include "catalog/tables.h"
#include "session/commands/column_statistics.h"
#include "session/commands/partition_scan.h"

#include <fmt/core.h>

namespace skep::commands {

namespace {

std::vector<int> analyzedColumns(const sql::AnalyzeTable& analyze, const Table& table) {
    std::vector<int> columns;
    for (const sql::Name& name : analyze.columns) {
        columns.push_back(requireColumn(table.columns, name, table));
        if (table.columns[columns.back()].type.isNested())
            throw semanticError(fmt::format("Column {} has a nested type, and so no statistics.", name.text),
                                name.span);
    }
    if (analyze.forColumns && columns.empty()) {
        columns = allColumns(table);
        std::erase_if(columns, [&](int column) { return table.columns[column].type.isNested(); });
    }
    return columns;
}

/// Values by subject.
Properties measure(const Table& table, const ListedPartition& listed, const std::vector<int>& columns,
                   const Context& context) {
    std::vector<ColumnStatistics> statistics;
    statistics.reserve(columns.size());
    for (const int column : columns)
        statistics.emplace_back(table.columns[column].type);
    uint64_t rows = 0;
    const auto reader = makePartitionReader(table, listed.partition, columns);
    for (const DataFile& file : listed.files)
        scanFile(*reader, file, context, [&](const Batch& batch) {
            rows += batch.rows;
            for (size_t i = 0; i < columns.size(); ++i)
                statistics[i].add(batch[i]);
        });
    Properties facts{{std::string(rowsSubject), std::to_string(rows)}};
    for (size_t i = 0; i < columns.size(); ++i)
        facts[ColumnStatistics::subject(table.columns[columns[i]].name)] =
            joined(statistics[i].figures(), "\t");
    return facts;
}

} // namespace

Result run(const sql::AnalyzeTable& analyze, const Context& context) {
    Snapshot snapshot(context.warehouse);
    const TablePtr table = requireStoredTable(snapshot, analyze.name, context);
    const std::vector<int> columns = analyzedColumns(analyze, *table);
    const std::vector<ListedPartition> partitions =
        listPartitions(snapshot, *table, PartitionFilter(*table, analyze.partition, context).find(snapshot));
    if (partitions.empty())
        return {.warnings = {fmt::format("{} has no such partition to analyze.", table->fullName())}};
    if (analyze.noScan) // the files' number and size are never stored, and so never out of date
        return {};
    snapshot.endPlanning();

    std::vector<Properties> measured;
    measured.reserve(partitions.size());
    for (const ListedPartition& listed : partitions)
        measured.push_back(measure(*table, listed, columns, context));

    Change change(context.warehouse);
    requireUnchanged(change, *table);
    for (size_t i = 0; i < partitions.size(); ++i)
        for (const auto& [subject, value] : measured[i])
            change.storeOf(*table).putFact(*table, partitions[i].partition.name, subject,
                                           {partitions[i].fingerprint, value});
    change.commit();
    return {};
}

} // namespace skep::commands
