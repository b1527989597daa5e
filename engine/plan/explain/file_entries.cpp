#include "plan/explain/operator_entries.h"
#include "plan/explain/stage_entries.h"
#include "types/text_form.h"

#include <algorithm>

// What EXPLAIN says of folders and files.

namespace skep::explain {
namespace {

std::string uriOf(const std::string& path) { return path.starts_with('/') ? "file:" + path : path; }

Entry filesEntry(const WriteTarget& target) {
    Entry files{.key = "files:", .indent = 4};
    files.add("hdfs directory:", target.local ? "false" : "true");
    files.add("destination:", target.local ? target.table->location : uriOf(target.table->location));
    return files;
}

Entry tablesEntry(const WriteTarget& target) {
    Entry tables{.key = "tables:", .indent = 4};
    const std::vector<TableColumn>& columns = target.table->partitionColumns;
    if (!columns.empty()) {
        Entry& partition = tables.add("partition:");
        for (size_t i = 0; i < columns.size(); ++i)
            partition.add(columns[i].name,
                          i < target.staticPartition.size() ? target.staticPartition[i] : "");
        std::ranges::sort(partition.children, {}, &Entry::key);
    }
    tables.add("replace:", target.overwrite ? "true" : "false");
    tables.add(targetEntry(target));
    return tables;
}

Entry createTableEntry(const Table& table) {
    Entry create = operatorEntry("Create Table");
    create.add("columns:", commaList(table.columns, [](const TableColumn& column) {
                   return column.name + " " + column.type.name();
               }));
    create.add("input format:", table.format.inputFormat);
    const bool text = table.format.outputFormat == StorageFormat{}.outputFormat;
    create.add("output format:",
               text ? "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat" : table.format.outputFormat);
    create.add("serde name:", table.format.serde);
    create.add("name:", fullName(table));
    return {"Create Table Operator:", {}, {create}};
}

Entry mergeEntry(const Plan& plan, const WriteTarget& target) {
    Entry scan = operatorEntry("TableScan");
    Entry& sink = scan.add(operatorEntry("File Output Operator"));
    sink.add("compressed:", plan.compressesOutput ? "true" : "false");
    sink.add(targetEntry(target));
    return {"Map Operator Tree:", {}, {scan}, 4, Entry::Kind::List};
}

bool isInBranch(const Plan& plan, const Stage& stage) {
    for (const Stage& other : plan.stages)
        for (const Condition::Branch& branch :
             other.condition ? other.condition->branches : std::vector<Condition::Branch>{})
            if (std::ranges::count(branch.stages, &stage - plan.stages.data()) > 0)
                return true;
    return false;
}

Entry partitionEntry(const Table& table, const TableScan::Part& part) {
    const Partition& partition = part.partition;
    Entry entry = operatorEntry("Partition");
    entry.add("base file name:", partition.location.substr(partition.location.rfind('/') + 1));
    entry.add("input format:", partition.format.inputFormat);
    entry.add("output format:", partition.format.outputFormat);
    if (!partition.values.empty()) {
        Entry& values = entry.add("partition values:");
        for (size_t i = 0; i < partition.values.size(); ++i)
            values.add(table.partitionColumns[i].name,
                       toText(partition.values[i], table.partitionColumns[i].type));
    }
    Properties properties = partition.format.properties;
    uint64_t bytes = 0;
    for (const DataFile& file : part.files)
        bytes += file.size;
    properties["bucket_count"] = std::to_string(table.bucketing.buckets > 0 ? table.bucketing.buckets : -1);
    properties["location"] = uriOf(partition.location);
    properties["name"] = fullName(table);
    properties["numFiles"] = std::to_string(part.files.size());
    properties["totalSize"] = std::to_string(bytes);
    properties["columns"] = properties["columns.types"] = "";
    for (const TableColumn& column : table.columns) {
        const bool first = &column == table.columns.data();
        properties["columns"] += (first ? "" : ",") + column.name;
        properties["columns.types"] += (first ? "" : ":") + column.type.name();
    }
    Entry& listed = entry.add("properties:");
    for (const auto& [key, value] : properties)
        listed.add(key, value);
    entry.add("serde:", partition.format.serde);
    entry.add("name:", fullName(table));
    return entry;
}

} // namespace

Entry describeWriteStage(const Plan& plan, const Stage& stage) {
    Entry entry = operatorEntry(kindName(stage.kind));
    if (stage.kind == Stage::Kind::Conditional || stage.kind == Stage::Kind::Stats)
        return entry;
    const WriteTarget& target = plan.writes[stage.write];
    if (stage.kind == Stage::Kind::CreateTable)
        return createTableEntry(*target.table);
    if (stage.kind == Stage::Kind::MapReduce)
        entry.add(mergeEntry(plan, target));
    else
        entry.add(target.kind == WriteTarget::Kind::Table && !isInBranch(plan, stage) ? tablesEntry(target)
                                                                                      : filesEntry(target));
    return entry;
}

void addPaths(Entry& entry, const PlanView& view, const Stage& stage) {
    Entry aliases{"Path -> Alias:"}, partitions{"Path -> Partition:"};
    for (const OperatorId id : stage.operators) {
        const auto* scan = view[id].as<TableScan>();
        if (!scan)
            continue;
        for (const TableScan::Part& part : scan->parts) {
            aliases.add(uriOf(part.partition.location), "[" + aliasOf(view, id) + "]");
            partitions.add(uriOf(part.partition.location)).add(partitionEntry(*scan->table, part));
        }
    }
    if (aliases.children.empty())
        return;
    entry.add(std::move(aliases));
    entry.add(std::move(partitions));
}

} // namespace skep::explain
