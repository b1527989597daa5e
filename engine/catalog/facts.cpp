#include "catalog/facts.h"

#include "catalog/disk/data_files.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace skep {

uint64_t fingerprint(const Table& table, const Partition& partition, const std::vector<DataFile>& files) {
    const auto hash = [](const std::string& text) { return XXH3_64bits(text.data(), text.size()); };
    std::string reading = partition.format.serde + partition.format.inputFormat;
    for (const auto& [key, value] : partition.format.properties)
        reading += fmt::format("\n{}={}", key, value);
    reading += DataType::structure(table.schema()).name();
    if (partition.ownColumns)
        reading += DataType::structure(*partition.ownColumns).name();
    uint64_t sum = hash(reading);
    for (const DataFile& file : files)
        sum +=
            hash(fmt::format("{}/{}/{}", relativeName(file, partition.location), file.size, file.modified));
    return sum;
}

std::optional<uint64_t> knownRows(const CatalogView& catalog, const Table& table, const Partition& partition,
                                  const std::vector<DataFile>& files) {
    if (files.empty())
        return 0;
    const auto rows = catalog.fact(table, partition, rowsSubject, fingerprint(table, partition, files));
    return rows ? std::optional<uint64_t>(std::strtoull(rows->c_str(), nullptr, 10)) : std::nullopt;
}

} // namespace skep
