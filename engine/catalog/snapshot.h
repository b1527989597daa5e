#pragma once

#include "catalog/catalog_view.h"
#include "catalog/warehouse.h"

namespace skep {

/// What one statement sees of a warehouse: a single version of all its tables. Keep it until the statement
/// ends, since the files that it lists stay readable for that long, even if a commit replaces them.
class Snapshot : public CatalogView {
public:
    explicit Snapshot(Warehouse& warehouse);
    ~Snapshot() override;

    /// Other sessions' commits wait for this call, so make it before the statement starts to run.
    void endPlanning();

    std::vector<std::string> databases() const override;
    std::vector<std::string> tableNames(std::string_view database) const override;
    TablePtr findTable(std::string_view database, std::string_view name) const override;
    std::vector<Partition> partitions(const Table& table, std::span<const Value> leading) const override;
    size_t partitionCount(const Table& table) const override;
    std::vector<DataFile> files(const Table& table, const Partition& partition) const override;
    std::optional<uint64_t> rowCount(const Table& table, const Partition& partition) const override;

private:
    Warehouse& warehouse_;
    int64_t version_;
    std::shared_ptr<const FileTracker> tracker_;
};

} // namespace skep
