#pragma once

#include "catalog/disk/disk.h"
#include "catalog/warehouse.h"

// An area is a folder of the warehouse for files that are in no table: not yet, or no longer. They come and
// go by renaming, so for a table on another file system the area has an annex on that one.

namespace skep {

/// A name that no other area has.
std::string uniqueAreaName();

/// The folder of the area from which a file can be renamed to `place`, and back. Creates it if need be.
std::string roomNear(const std::string& area, const std::string& place);

/// Whether a folder of this name holds annexes, and so belongs to no table.
bool isAnnexHome(std::string_view name);

/// With its annexes.
void removeArea(const std::string& area);

/// An area that lasts as long as this object. If the process dies, a later commit removes it.
class StagingArea {
public:
    explicit StagingArea(Warehouse& warehouse);
    ~StagingArea();

    const std::string& path() const { return path_; }

    /// A new, empty folder whose files can be renamed to `place`.
    std::string newFolder(const std::string& place);

    /// Needs the gate for writing.
    static std::vector<std::string> abandoned(const Warehouse& warehouse);

private:
    std::string path_;
    std::string journal_;
    std::optional<disk::Descriptor> lock_;
    int folders_ = 0;
};

} // namespace skep
