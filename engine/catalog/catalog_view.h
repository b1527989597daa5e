#pragma once

#include "catalog/table.h"

#include <optional>

namespace skep {

/// What planning reads of a warehouse. Names are in lower case.
class CatalogView {
public:
    virtual ~CatalogView() = default;

    virtual std::vector<std::string> databases() const = 0;
    virtual std::vector<std::string> tableNames(std::string_view database) const = 0;

    /// Null if there is no such table or view.
    virtual TablePtr findTable(std::string_view database, std::string_view name) const = 0;

    /// Picks rows of a batch of partitions' values.
    using PartitionTest = std::function<RowList(const Batch&)>;

    /// In the order of their names. Only those whose first values equal `leading` are looked up, and those
    /// that fail the `hint`, if there is one, may be left out.
    virtual std::vector<Partition> partitions(const Table& table, std::span<const Value> leading,
                                              const PartitionTest& hint = {}) const = 0;
    virtual size_t partitionCount(const Table& table) const = 0;

    /// The data files, in the order of their names. They stay readable until the statement ends.
    virtual std::vector<DataFile> files(const Table& table, const Partition& partition) const = 0;

    /// The number of rows, if it was counted and the files have not changed since.
    virtual std::optional<uint64_t> rowCount(const Table& table, const Partition& partition,
                                             const std::vector<DataFile>& files) const = 0;

    /// What was stored about the partition, if it was with this fingerprint (see facts.h).
    virtual std::optional<std::string> fact(const Table& table, const Partition& partition,
                                            std::string_view subject, uint64_t fingerprint) const = 0;
};

} // namespace skep
