#pragma once

#include <memory>
#include <string>

namespace skep {

class Metastore;
class StagingArea;
class WarehouseLock;

/// One session's hold on a folder of tables and its metastore. Any number of sessions and processes may
/// share the folder: they read it through a Snapshot, and alter it through a Change or a WriteTransaction.
/// For one thread at a time.
class Warehouse {
public:
    /// Creates the warehouse if it is missing, and refuses one of a newer format.
    explicit Warehouse(const std::string& folder);
    ~Warehouse();

    /// An absolute path.
    const std::string& folder() const { return folder_; }

    /// The place of one of the warehouse's own files, which no table may hold.
    std::string ownPath(std::string_view name) const;

private:
    friend class Change;
    friend class MovedFiles;
    friend class Snapshot;
    friend class StagingArea;

    /// Waits until no commit is under way and holds off new ones; to write, holds off planning too.
    /// Takes back a commit that was cut short.
    void enter(bool toWrite);
    void leave() noexcept;
    bool isEntered() const;

    void checkFormat();

    std::string folder_;
    std::unique_ptr<WarehouseLock> lock_;
    std::unique_ptr<Metastore> metastore_;

    // Temporary tables, which end with the session. Null until the first is made.
    std::unique_ptr<Metastore> temporaryTables_;
    std::unique_ptr<StagingArea> temporaryFiles_;
};

} // namespace skep
