#pragma once

#include "catalog/table.h"
#include "settings/settings.h"

// Apache Drill's queries over files with no table. Each file is a partition, whose values are the names of
// its folders and its own, so the pruning of partitions picks exactly the files that a predicate allows.

namespace skep {

struct FolderListing {
    std::vector<Partition> partitions; // in the order of their files' paths
    std::vector<DataFile> files;       // one for each

    /// The partition columns after the folders', such as `filename`, are left out of `*`.
    size_t folderLevels = 0;

    std::vector<Partition> partitionsStarting(std::span<const Value> leading) const;
    const DataFile& fileOf(const Partition& partition) const;
};

/// The table of dfs.workspace.`path`. Without a workspace, a relative path starts at the working folder.
TablePtr openFolderTable(std::string_view workspace, const std::string& path, const Settings& settings);

/// The folders between `root` and a file that was listed from it.
std::vector<std::string> foldersAbove(const DataFile& file, const std::string& root);

} // namespace skep
