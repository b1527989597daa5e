#include "catalog/facts.h"

#include "catalog/disk/data_files.h"
#include "catalog/metastore/metastore.h"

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

std::optional<std::string> knownFact(const Snapshot& snapshot, const Table& table, const Partition& partition,
                                     std::string_view subject, uint64_t fingerprint) {
    const std::optional<Fact> fact = snapshot.storeOf(table).findFact(table, partition.name, subject);
    return fact && fact->fingerprint == fingerprint ? std::optional(fact->value) : std::nullopt;
}

std::optional<uint64_t> knownRows(const Snapshot& snapshot, const Table& table, const Partition& partition,
                                  const std::vector<DataFile>& files) {
    if (files.empty())
        return 0;
    const auto rows =
        knownFact(snapshot, table, partition, rowsSubject, fingerprint(table, partition, files));
    return rows ? std::optional<uint64_t>(std::strtoull(rows->c_str(), nullptr, 10)) : std::nullopt;
}

} // namespace skep
