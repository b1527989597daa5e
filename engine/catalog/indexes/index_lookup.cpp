#include "catalog/indexes/index_lookup.h"

#include "catalog/facts.h"
#include "catalog/indexes/index_builder.h"
#include "catalog/indexes/index_table.h"

#include <algorithm>
#include <numeric>

namespace skep {

namespace {

std::vector<int> columnsBetween(size_t first, size_t end) {
    std::vector<int> columns(end - first);
    std::iota(columns.begin(), columns.end(), first);
    return columns;
}

} // namespace

std::optional<IndexEntries> freshEntries(const CatalogView& catalog, const Table& indexTable,
                                         const Table& base, const Partition& partition,
                                         const std::vector<DataFile>& files) {
    for (Partition& own : catalog.partitions(indexTable, partition.values)) {
        if (own.name != partition.name)
            continue;
        std::vector<DataFile> ownFiles = catalog.files(indexTable, own);
        const uint64_t both = fingerprint(base, partition, files) + fingerprint(indexTable, own, ownFiles);
        if (const std::optional<std::string> fact = catalog.fact(indexTable, own, indexSubject, both))
            return IndexEntries{std::move(own), std::move(ownFiles), fact == offsetPerRow};
    }
    return std::nullopt;
}

/// Reads the keys first, and then only the lines of those that pass: the offsets are most of an index.
FileOffsets findOffsets(const Index& index, const Table& indexTable, const IndexEntries& entries,
                        const KeyTest& test) {
    std::vector<int> keyColumns = columnsBetween(0, index.columns.size());
    keyColumns.push_back(offsetColumn);
    std::vector<int> rest = columnsBetween(index.columns.size(), indexTable.columns.size());
    rest.push_back(offsetColumn);
    const auto keys = makeReader(entries.partition.format, indexTable.schema(), keyColumns);
    const auto places = makeReader(entries.partition.format, indexTable.schema(), rest);

    FileOffsets found;
    for (const DataFile& file : entries.files) {
        std::vector<uint64_t> lines;
        keys->read(file, {0, file.size}, [&](const Batch& batch) {
            for (const uint32_t row : test(batch))
                lines.push_back(batch.columns.back()->values<int64_t>()[row]);
            return true;
        });
        for (const ByteRange& range : rangesAround(lines))
            places->read(file, range, [&](const Batch& batch) {
                for (size_t row = 0; row < batch.rows; ++row)
                    if (std::ranges::binary_search(lines,
                                                   uint64_t(batch.columns.back()->values<int64_t>()[row])))
                        appendIndexedOffsets(found[std::string(batch[0].values<std::string_view>()[row])],
                                             index.kind, batch, row);
                return true;
            });
    }
    for (auto& [name, offsets] : found) {
        std::ranges::sort(offsets);
        offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
    }
    return found;
}

std::vector<ByteRange> rangesAround(std::span<const uint64_t> offsets) {
    constexpr uint64_t cheaperToRead = 16 << 10; // than to start another range
    std::vector<ByteRange> ranges;
    for (const uint64_t offset : offsets) {
        if (ranges.empty() || offset > ranges.back().end + cheaperToRead)
            ranges.push_back({std::max<uint64_t>(offset, 1) - 1, 0});
        ranges.back().end = std::max<uint64_t>(offset, 1);
    }
    return ranges;
}

} // namespace skep
