#pragma once

#include "catalog/commit/journal.h"
#include "catalog/metastore/metastore.h"
#include "catalog/snapshot.h"

namespace skep {

/// A change to the metastore and the tables' folders that takes effect whole, at commit(), or not at all.
/// No other session plans or commits while it lives, so prepare files beforehand, in a StagingArea.
///
/// The metastore shows its changes at once. The disk is untouched until the commit, but exists() and list()
/// answer as if the steps so far had been taken.
class Change : public Snapshot {
public:
    explicit Change(Warehouse& warehouse);
    ~Change() override;

    bool exists(const std::string& path) const;

    /// Whether no step has moved the file of this path away.
    bool isInPlace(const std::string& path) const { return !gone_.contains(path); }

    /// The names that the folder had and still has.
    std::vector<std::string> list(const std::string& folder) const;

    /// With the folders above it, unless it exists.
    void makeFolder(const std::string& folder);
    void move(const std::string& from, const std::string& to);
    void moveContents(const std::string& from, const std::string& to);

    /// After the commit, removes the folder if it is empty, and likewise those above it that lie below `top`.
    void removeIfEmpty(const std::string& folder, const std::string& top);

    /// Refuses a folder that lies among the warehouse's own files.
    void checkIsOutside(const std::string& folder) const;

    /// Also refuses one that holds them, and so cannot be emptied.
    void checkIsApart(const std::string& folder) const;

    /// The path for an area of the trash. It is deleted once no entry names it and no statement reads it.
    std::string newTrashArea() const;
    std::string trashArea(const std::string& name) const;

    /// A folder for a temporary table.
    std::string newTemporaryFolder();
    bool isTemporaryFolder(const std::string& folder) const;
    void startTemporaryTables();

    void commit();

private:
    std::vector<std::string> unusedAreas(int64_t oldestRead) const;
    void removeEmptyFolders() const;

    Journal journal_;
    std::set<std::string> gone_;
    std::map<std::string, std::string> arrived_; // with where each comes from; a new folder from nowhere
    std::set<std::string> needed_;
    std::vector<std::pair<std::string, std::string>> emptied_;
};

} // namespace skep
