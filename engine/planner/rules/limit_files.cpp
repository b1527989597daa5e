#include "catalog/partition_reader.h"
#include "planner/lineage.h"
#include "planner/rules/rules.h"

#include <fmt/core.h>

// hive.limit.optimize.enable: a LIMIT on a table's unfiltered rows reads only the first files. Where Hive
// would run the query again on finding too few rows in them, Skep looks first.

namespace skep::planning {
namespace {

/// The first files that have this many bytes together; nothing if that takes all, or more than `mostFiles`.
std::optional<std::vector<TableScan::Part>> firstFiles(const TableScan& scan, double bytes,
                                                       int64_t mostFiles) {
    std::vector<TableScan::Part> parts;
    for (const TableScan::Part& part : scan.parts) {
        for (const DataFile& file : part.files) {
            if (bytes <= 0)
                return parts;
            if (--mostFiles < 0)
                return std::nullopt;
            if (&file == part.files.data())
                parts.push_back({part.partition});
            parts.back().files.push_back(file);
            bytes -= static_cast<double>(file.size);
        }
    }
    return std::nullopt;
}

bool holdRows(const Table& table, const std::vector<TableScan::Part>& parts, uint64_t wanted) {
    uint64_t rows = 0;
    for (const TableScan::Part& part : parts) {
        const std::unique_ptr<Reader> reader = makePartitionReader(table, part.partition, {});
        for (size_t i = 0; i < part.files.size() && rows < wanted; ++i)
            reader->read(part.files[i], {0, part.files[i].size},
                         [&](const Batch& batch) { return (rows += batch.rows) < wanted; });
    }
    return rows >= wanted;
}

} // namespace

void limitFiles(Graph& graph) {
    const Settings& settings = graph.settings;
    if (!settings.flag("hive.limit.optimize.enable"))
        return;
    for (Node* node : graph.inOrder()) {
        const auto* limit = node->as<Limit>();
        if (!limit || limit->samples)
            continue;
        Node& source = pastSelects(node->input());
        auto* scan = source.as<TableScan>();
        if (!scan || source.consumers.size() > 1)
            continue;
        const uint64_t rows = limit->rows + limit->offset;
        const int64_t rowSize = settings.integer("hive.limit.row.max.size");
        auto parts = firstFiles(*scan, static_cast<double>(rows) * static_cast<double>(rowSize),
                                settings.integer("hive.limit.optimize.limit.file"));
        if (!parts || !holdRows(*scan->table, *parts, rows))
            continue;
        scan->parts = std::move(*parts);
        scan->rows.reset();
        source.reason += fmt::format(
            " hive.limit.optimize.enable keeps only the first files: their {} bytes cover {} rows "
            "of hive.limit.row.max.size ({}).",
            scan->bytes(), rows, rowSize);
    }
}

} // namespace skep::planning
