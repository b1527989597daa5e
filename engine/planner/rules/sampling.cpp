#include "planner/rules/rules.h"

#include <fmt/core.h>

// TABLESAMPLE by rows limits each mapper. By size or percentage, a job keeps whole splits, and the fetch task
// the start of each partition.

namespace skep::planning {
namespace {

using Sample = logical::Scan::Sample;

double wantedBytes(const Sample& sample, std::span<const TableScan::Part> parts) {
    double bytes = 0;
    for (const TableScan::Part& part : parts)
        for (const DataFile& file : part.files)
            bytes += static_cast<double>(file.size);
    return sample.unit == Sample::Unit::Bytes ? sample.amount : bytes * sample.amount / 100;
}

/// Keeps files until they hold the wanted bytes, and gives by how many they exceed them.
double keepFirstFiles(std::span<TableScan::Part> parts, double wanted) {
    for (TableScan::Part& part : parts) {
        size_t kept = 0;
        while (kept < part.files.size() && wanted > 0)
            wanted -= static_cast<double>(part.files[kept++].size);
        part.files.resize(kept);
    }
    return -wanted;
}

void keepStart(TableScan::Part& part, const Sample& sample) {
    const double excess = keepFirstFiles({&part, 1}, wantedBytes(sample, {&part, 1}));
    if (excess > 0 && !part.files.empty())
        part.ranges[part.files.back().path] = {{0, part.files.back().size - static_cast<uint64_t>(excess)}};
}

} // namespace

void sampleRows(Graph& graph) {
    for (Node* node : graph.sources()) {
        if (!node->sample)
            continue;
        node->as<TableScan>()->rows.reset();
        if (node->sample->unit == Sample::Unit::Rows) {
            const Limit limit{.rows = static_cast<uint64_t>(node->sample->amount), .samples = true};
            redirectConsumers(*node, graph.addOver(*node, limit, node->span,
                                                   "TABLESAMPLE takes each mapper's first rows."));
        }
    }
}

void sampleFiles(Graph& graph) {
    for (Node* node : graph.sources()) {
        if (!node->sample || node->sample->unit == Sample::Unit::Rows)
            continue;
        TableScan& scan = *node->as<TableScan>();
        if (graph.fetchOnly) {
            for (TableScan::Part& part : scan.parts)
                keepStart(part, *node->sample);
            node->reason += " TABLESAMPLE keeps the start of each partition.";
            continue;
        }
        const uint64_t all = scan.bytes();
        const double wanted = wantedBytes(*node->sample, scan.parts);
        const auto split =
            static_cast<double>(graph.settings.integer("mapreduce.input.fileinputformat.split.maxsize"));
        keepFirstFiles(scan.parts, wanted > 0 ? std::max(wanted, split) : 0);
        node->reason += fmt::format(" TABLESAMPLE keeps whole splits: {} of {} bytes.", scan.bytes(), all);
    }
}

} // namespace skep::planning
