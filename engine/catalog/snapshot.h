#pragma once

#include "catalog/catalog_view.h"
#include "catalog/warehouse.h"

namespace skep {

/// What one statement sees of a warehouse: a single version of all its tables. Keep it until the statement
/// ends, since the files that it lists stay readable for that long, even if a commit replaces them.
class Snapshot : public CatalogView {
public:
    explicit Snapshot(Warehouse& warehouse) : Snapshot(warehouse, false) {}
    Snapshot(const Snapshot&) = delete;
    ~Snapshot() override;

    /// Other sessions' commits wait for this call, so make it before the statement starts to run.
    void endPlanning();

    std::vector<std::string> databases() const override;
    std::vector<std::string> tableNames(std::string_view database) const override;
    TablePtr findTable(std::string_view database, std::string_view name) const override;
    std::vector<Partition> partitions(const Table& table, std::span<const Value> leading,
                                      const PartitionTest& hint = {}) const override;
    size_t partitionCount(const Table& table) const override;
    std::vector<DataFile> files(const Table& table, const Partition& partition) const override;
    std::optional<uint64_t> rowCount(const Table& table, const Partition& partition,
                                     const std::vector<DataFile>& files) const override;
    std::optional<std::string> fact(const Table& table, const Partition& partition, std::string_view subject,
                                    uint64_t fingerprint) const override;

    const std::string& warehouseFolder() const { return warehouse_.folder(); }

    /// The store of all but temporary tables.
    Metastore& metastore() const;

    /// The store that holds this table.
    Metastore& storeOf(const Table& table) const;

protected:
    Snapshot(Warehouse& warehouse, bool toWrite);

    Warehouse& warehouse_;
    int64_t version_ = 0;

private:
    std::shared_ptr<const FileTracker> tracker_;
};

} // namespace skep
