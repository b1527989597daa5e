#include "catalog/disk/data_files.h"
#include "catalog/indexes/index_lookup.h"
#include "expr/evaluator.h"
#include "planner/rules/rules.h"

#include <fmt/core.h>

#include <algorithm>

// hive.optimize.index.filter: the terms of a filter that read only an index's columns are tried on its keys,
// and the scan reads only around the offsets of those that pass. The filter stays, and drops the rows
// between.

namespace skep::planning {
namespace {

/// Narrows one scan, index by index.
class IndexSearch {
public:
    IndexSearch(Node& node, const Graph& graph)
        : node_(node), scan_(*node.as<TableScan>()), graph_(graph), found_(scan_.parts.size()) {}

    void use(const Index& index);
    void finish();

private:
    /// The scan's outputs that hold the index's columns, and stand-ins for those that it does not read.
    Attributes keyColumns(const Index& index) const;

    Node& node_;
    TableScan& scan_;
    const Graph& graph_;
    std::vector<std::optional<FileOffsets>> found_; // for each partition
};

void keepCommon(FileOffsets& kept, FileOffsets other) {
    for (auto& [file, offsets] : kept) {
        std::vector<uint64_t> common;
        std::ranges::set_intersection(offsets, other[file], std::back_inserter(common));
        offsets = std::move(common);
    }
}

Attributes IndexSearch::keyColumns(const Index& index) const {
    const std::vector<TableColumn>& columns = scan_.table->columns;
    Attributes keys;
    for (const std::string& name : index.columns) {
        const int position = std::ranges::find(columns, name, &TableColumn::name) - columns.begin();
        const auto read = std::ranges::find_if(scan_.columns, [position](const ScanColumn& column) {
            return column.source == ScanColumn::Source::Data && column.index == position;
        });
        keys.push_back(read == scan_.columns.end()
                           ? Attribute{graph_.columnCount(), name, columns[position].type}
                           : node_.outputs[read - scan_.columns.begin()]);
    }
    return keys;
}

void IndexSearch::use(const Index& index) {
    const Attributes keys = keyColumns(index);
    Exprs terms = conjunctsOf(node_.feeds<Filter>()->predicate);
    std::erase_if(terms, [ids = idsOf(keys)](const ExprPtr& term) {
        // Joins add `is not null` to every key, and nearly all rows pass it.
        return !readsColumns(term) || !readsOnly(term, ids) || !isDeterministic(*term) ||
               term->isCall("isnotnull");
    });
    if (terms.empty())
        return;
    const int64_t least = graph_.settings.integer("hive.optimize.index.filter.compact.minsize");
    if (index.kind == Index::Kind::Compact && static_cast<int64_t>(scan_.bytes()) < least) {
        node_.reason += fmt::format(" Index {} is not used: {} bytes are below "
                                    "hive.optimize.index.filter.compact.minsize.",
                                    index.name, scan_.bytes());
        return;
    }

    const TablePtr indexTable = graph_.catalog.findTable(scan_.table->database, index.table);
    Evaluator test({allOf(terms)}, keys);
    size_t stale = 0;
    for (size_t i = 0; i < scan_.parts.size(); ++i) {
        const TableScan::Part& part = scan_.parts[i];
        const auto entries =
            freshEntries(graph_.catalog, *indexTable, *scan_.table, part.partition, part.files);
        if (!entries) {
            ++stale;
            continue;
        }
        FileOffsets offsets =
            findOffsets(index, *indexTable, *entries, [&](const Batch& batch) { return test.select(batch); });
        if (found_[i])
            keepCommon(*found_[i], std::move(offsets));
        else
            found_[i] = std::move(offsets);
    }
    if (stale < scan_.parts.size())
        scan_.indexes.push_back(index.name);
    if (stale > 0)
        node_.reason +=
            fmt::format(" Index {} is out of date for {} of the {} folders read, and not used there: "
                        "REBUILD it.",
                        index.name, stale, scan_.parts.size());
}

void IndexSearch::finish() {
    size_t places = 0;
    for (size_t i = 0; i < scan_.parts.size(); ++i) {
        if (!found_[i])
            continue;
        TableScan::Part& part = scan_.parts[i];
        for (const DataFile& file : part.files) {
            const std::vector<uint64_t>& offsets =
                (*found_[i])[std::string(relativeName(file, part.partition.location))];
            part.ranges[file.path] = rangesAround(offsets);
            places += offsets.size();
        }
    }
    if (!scan_.indexes.empty())
        node_.reason +=
            fmt::format(" hive.optimize.index.filter is on, and an index found the {} places in the "
                        "files where the filter can pass.",
                        places);
}

} // namespace

void filterByIndexes(Graph& graph) {
    if (!graph.settings.flag("hive.optimize.index.filter"))
        return;
    for (Node* node : graph.sources()) {
        if (!node->as<TableScan>() || !node->feeds<Filter>())
            continue;
        IndexSearch search(*node, graph);
        for (const Index& index : node->as<TableScan>()->table->indexes)
            search.use(index);
        search.finish();
    }
}

} // namespace skep::planning
