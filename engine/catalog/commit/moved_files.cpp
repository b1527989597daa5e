#include "catalog/commit/moved_files.h"

#include "catalog/disk/disk.h"
#include "catalog/metastore/metastore.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

namespace skep {

int MovedFiles::open(const DataFile& file) const {
    // No other file can have this inode, since none is deleted while a statement may still read it.
    disk::Descriptor inPlace(::open(file.path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat found{};
    if (fstat(inPlace.number(), &found) == 0 && found.st_ino == file.inode)
        return inPlace.release();
    return openMoved(file);
}

int MovedFiles::openMoved(const DataFile& file) const {
    const std::lock_guard oneThread(mutex_);
    if (!warehouse_)
        warehouse_ = std::make_unique<Warehouse>(folder_);
    warehouse_->enter(false);
    const auto leave = [](Warehouse* warehouse) { warehouse->leave(); };
    const std::unique_ptr<Warehouse, decltype(leave)> inside(warehouse_.get(), leave);

    const std::string path = warehouse_->metastore_->follow(file.path, version_);
    const std::optional<disk::Status> status = disk::status(path);
    if (!status || status->size != file.size || status->modified != file.modified)
        throw executionError(fmt::format("{} was {} by another program while the statement ran.", file.path,
                                         status ? "replaced" : "removed"));
    return disk::open(path, O_RDONLY).release();
}

} // namespace skep
