#include "catalog/warehouse.h"

#include "catalog/commit/area.h"
#include "catalog/commit/journal.h"
#include "catalog/commit/warehouse_lock.h"
#include "catalog/metastore/metastore.h"

#include <fmt/core.h>

namespace skep {

using Hold = WarehouseLock::Hold;

Warehouse::Warehouse(const std::string& folder) : folder_(disk::realPath(disk::absolutePath(folder))) {
    disk::makeFolders(disk::parentOf(ownPath("lock")));
    lock_ = std::make_unique<WarehouseLock>(ownPath("lock"));
    metastore_ = std::make_unique<Metastore>(ownPath("metastore.sqlite"), folder_);
    lock_->setGate(Hold::Shared);
    checkFormat();
    leave();
}

Warehouse::~Warehouse() = default;

std::string Warehouse::ownPath(std::string_view name) const {
    return fmt::format("{}/_skep/{}", folder_, name);
}

void Warehouse::checkFormat() {
    const int format = metastore_->format();
    if (format > Metastore::currentFormat)
        throw executionError(fmt::format("The warehouse {} has format version {}, and this Skep reads up to "
                                         "version {}. Open it with a newer Skep.",
                                         folder_, format, Metastore::currentFormat));
    if (format > 0)
        return;
    if (lock_->gate() != Hold::Exclusive) {
        lock_->setGate(Hold::Exclusive);
        checkFormat(); // another session may have come first
    } else if (disk::exists(ownPath("trash"))) {
        throw executionError(
            fmt::format("The metastore {} is missing or empty, though the warehouse has been "
                        "used. Put back a copy of it, or move {} away to start again.",
                        ownPath("metastore.sqlite"), ownPath("trash")));
    } else {
        metastore_->initialize();
    }
}

void Warehouse::enter(bool toWrite) try {
    const Hold wanted = toWrite ? Hold::Exclusive : Hold::Shared;
    if (lock_->gate() >= wanted)
        return;
    lock_->setGate(wanted);
    checkFormat();
    if (disk::exists(ownPath("journal"))) {
        lock_->setGate(Hold::Exclusive);
        Journal(ownPath("journal"), {folder_}).settle(metastore_->version());
        if (!toWrite)
            lock_->setGate(Hold::Shared);
    }
} catch (...) {
    leave();
    throw;
}

void Warehouse::leave() noexcept { lock_->leaveGate(); }

bool Warehouse::isEntered() const { return lock_->gate() != Hold::None; }

} // namespace skep
