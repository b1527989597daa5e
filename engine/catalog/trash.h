#pragma once

#include "catalog/commit/change.h"
#include "settings/settings.h"

namespace skep {

/// Why data is taken away, and for how long it can be restored.
struct Disposal {
    Disposal(std::string action, const Settings& settings, bool purge = false);

    std::string action;
    int64_t days = 0;
};

/// Gathers what a change takes from one table into an entry of the trash.
class TrashBin {
public:
    TrashBin(Change& change, const Table& table, const Disposal& disposal);

    /// Takes the partition's data files, and leaves its folder and hidden files.
    void takeData(const PartitionRecord& partition);

    /// Takes some of the names in the partition's folder.
    void takeFiles(const PartitionRecord& partition, const std::vector<std::string>& names);

    /// These take the definition out of the metastore and, unless the table is external, the folders too.
    void takePartition(const PartitionRecord& partition);
    void takeTable();

    /// Records the entry, if anything was taken.
    void close();

private:
    void hold(const PartitionRecord& partition, const std::vector<std::string>& names);
    void holdFolder(const PartitionRecord& partition);

    Change& change_;
    std::string area_;
    TrashEntry entry_;
};

} // namespace skep
