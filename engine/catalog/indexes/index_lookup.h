#pragma once

#include "catalog/catalog_view.h"

namespace skep {

/// The entries of an index for one partition of its base table.
struct IndexEntries {
    Partition partition; // of the index's table
    std::vector<DataFile> files;
    bool countRows = false; // whether there are as many offsets as rows
};

/// Nothing if the entries were never built, or if they or the partition's `files` have changed since.
std::optional<IndexEntries> freshEntries(const CatalogView& catalog, const Table& indexTable,
                                         const Table& base, const Partition& partition,
                                         const std::vector<DataFile>& files);

/// Picks rows of a batch that has the index's key columns.
using KeyTest = std::function<RowList(const Batch&)>;

/// Offsets in rising order, by the name of the file within its partition.
using FileOffsets = std::map<std::string, std::vector<uint64_t>, std::less<>>;

/// Where the rows, or the blocks of rows, are whose keys pass the test.
FileOffsets findOffsets(const Index& index, const Table& indexTable, const IndexEntries& entries,
                        const KeyTest& test);

/// Ranges that hold the rows at these offsets. Those that lie close share a range, with the rows between.
std::vector<ByteRange> rangesAround(std::span<const uint64_t> offsets);

} // namespace skep
