#include "catalog/snapshot.h"

#include "catalog/commit/moved_files.h"
#include "catalog/commit/warehouse_lock.h"
#include "catalog/disk/data_files.h"
#include "catalog/facts.h"
#include "catalog/folders/folder_table.h"
#include "catalog/metastore/metastore.h"
#include "catalog/partitions.h"
#include "types/text_form.h"

#include <algorithm>

namespace skep {

Snapshot::Snapshot(Warehouse& warehouse, bool toWrite) try : warehouse_(warehouse) {
    warehouse.enter(toWrite);
    version_ = warehouse.metastore_->version();
    tracker_ = std::make_shared<MovedFiles>(warehouse.folder(), version_);
    warehouse.lock_->pin(version_);
} catch (...) {
    warehouse.leave();
}

Snapshot::~Snapshot() {
    warehouse_.leave();
    warehouse_.lock_->unpin();
}

void Snapshot::endPlanning() { warehouse_.leave(); }

Metastore& Snapshot::metastore() const {
    warehouse_.enter(false);
    return *warehouse_.metastore_;
}

Metastore& Snapshot::storeOf(const Table& table) const {
    return table.temporary ? *warehouse_.temporaryTables_ : metastore();
}

std::vector<std::string> Snapshot::databases() const { return metastore().databases(); }

std::vector<std::string> Snapshot::tableNames(std::string_view database) const {
    std::vector<std::string> lasting = metastore().tableNames(database);
    if (!warehouse_.temporaryTables_)
        return lasting;
    std::vector<std::string> names;
    std::ranges::set_union(lasting, warehouse_.temporaryTables_->tableNames(database),
                           std::back_inserter(names));
    return names;
}

TablePtr Snapshot::findTable(std::string_view database, std::string_view name) const {
    if (warehouse_.temporaryTables_)
        if (TablePtr table = warehouse_.temporaryTables_->findTable(database, name))
            return table;
    return metastore().findTable(database, name);
}

std::vector<Partition> Snapshot::partitions(const Table& table, std::span<const Value> leading,
                                            const PartitionTest& hint) const {
    if (table.listing)
        return table.listing->partitionsStarting(leading);
    std::vector<std::string> texts;
    for (size_t i = 0; i < leading.size() && !isNull(leading[i]); ++i)
        texts.push_back(toText(leading[i], table.partitionColumns[i].type));
    std::vector<Partition> found = readablePartitions(
        table, hint ? likelyPartitions(*this, table, texts, hint) : partitionRecords(*this, table, texts));
    if (texts.size() < leading.size()) // no key spells NULL
        std::erase_if(found, [&](const Partition& partition) {
            return !std::equal(leading.begin(), leading.end(), partition.values.begin());
        });
    return found;
}

size_t Snapshot::partitionCount(const Table& table) const {
    if (table.listing)
        return table.listing->partitions.size();
    return table.partitionColumns.empty() ? 1 : storeOf(table).partitionCount(table);
}

std::vector<DataFile> Snapshot::files(const Table& table, const Partition& partition) const {
    if (table.listing)
        return {table.listing->fileOf(partition)};
    warehouse_.enter(false);
    std::vector<DataFile> files = listDataFiles(partition.location);
    for (DataFile& file : files)
        file.tracker = tracker_;
    return files;
}

std::optional<uint64_t> Snapshot::rowCount(const Table& table, const Partition& partition,
                                           const std::vector<DataFile>& files) const {
    if (table.kind == Table::Kind::External) // as in Hive, which cannot tell when their files change
        return std::nullopt;
    return knownRows(*this, table, partition, files);
}

std::optional<std::string> Snapshot::fact(const Table& table, const Partition& partition,
                                          std::string_view subject, uint64_t fingerprint) const {
    const std::optional<Fact> fact = storeOf(table).findFact(table, partition.name, subject);
    return fact && fact->fingerprint == fingerprint ? std::optional(fact->value) : std::nullopt;
}

} // namespace skep
