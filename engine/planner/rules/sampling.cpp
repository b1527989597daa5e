#include "planner/rules/rules.h"

#include <fmt/core.h>

// TABLESAMPLE by rows limits each mapper. By size or percentage it keeps whole files, as Hive keeps whole
// splits.

namespace skep::planning {
namespace {

void keepFirstFiles(TableScan& scan, double wantedBytes) {
    uint64_t bytes = 0;
    for (TableScan::Part& part : scan.parts) {
        size_t kept = 0;
        while (kept < part.files.size() && static_cast<double>(bytes) < wantedBytes)
            bytes += part.files[kept++].size;
        part.files.resize(kept);
    }
}

} // namespace

void sampleTables(Graph& graph) {
    using Unit = logical::Scan::Sample::Unit;
    for (Node* node : graph.sources()) {
        if (!node->sample)
            continue;
        TableScan& scan = *node->as<TableScan>();
        const auto [unit, amount] = *node->sample;
        scan.rows.reset();
        if (unit == Unit::Rows) {
            const Limit limit{.rows = static_cast<uint64_t>(amount), .samples = true};
            redirectConsumers(*node, graph.addOver(*node, limit, node->span,
                                                   "TABLESAMPLE takes each mapper's first rows."));
            continue;
        }
        const uint64_t all = scan.bytes();
        const double wanted = unit == Unit::Bytes ? amount : static_cast<double>(all) * amount / 100;
        const auto split =
            static_cast<double>(graph.settings.integer("mapreduce.input.fileinputformat.split.maxsize"));
        keepFirstFiles(scan, wanted > 0 ? std::max(wanted, split) : 0);
        node->reason += fmt::format(" TABLESAMPLE keeps whole splits: {} of {} bytes.", scan.bytes(), all);
    }
}

} // namespace skep::planning
