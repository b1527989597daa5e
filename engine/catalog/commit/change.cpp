#include "catalog/commit/change.h"

#include "catalog/commit/area.h"
#include "catalog/commit/warehouse_lock.h"

#include <fmt/core.h>
#include <unistd.h>

#include <ctime>

namespace skep {

Change::Change(Warehouse& warehouse)
    : Snapshot(warehouse, true), journal_(warehouse.ownPath("journal"), {warehouse.folder()}) {
    if (warehouse.temporaryTables_)
        warehouse.temporaryTables_->begin();
    metastore().begin();
}

Change::~Change() {
    warehouse_.metastore_->rollBack();
    if (warehouse_.temporaryTables_)
        warehouse_.temporaryTables_->rollBack();
}

bool Change::exists(const std::string& path) const {
    for (std::string above = path; above != "/"; above = disk::parentOf(above)) {
        if (const auto source = arrived_.find(above); source != arrived_.end())
            return above == path ||
                   (!source->second.empty() && disk::exists(disk::rebased(path, above, source->second)));
        if (gone_.contains(above))
            return false;
    }
    return disk::exists(path);
}

std::vector<std::string> Change::list(const std::string& folder) const {
    std::vector<std::string> names = exists(folder) ? disk::list(folder) : std::vector<std::string>();
    std::erase_if(names, [&](const std::string& name) {
        return isAnnexHome(name) || gone_.contains(fmt::format("{}/{}", folder, name));
    });
    return names;
}

void Change::makeFolder(const std::string& folder) {
    if (!needed_.insert(folder).second)
        return;
    if (!exists(folder)) {
        makeFolder(disk::parentOf(folder));
        journal_.makeFolder(folder);
        arrived_[folder] = "";
    } else if (const auto status = disk::status(folder); status && !status->isFolder) {
        throw executionError(fmt::format("{} is a file, where a folder is needed.", folder));
    }
}

void Change::move(const std::string& from, const std::string& to) {
    makeFolder(disk::parentOf(to));
    journal_.move({from, to});
    metastore().addMove(version_ + 1, {from, to});
    gone_.insert(from);
    arrived_[to] = from;
}

void Change::moveContents(const std::string& from, const std::string& to) {
    makeFolder(to);
    for (const std::string& name : list(from))
        move(fmt::format("{}/{}", from, name), fmt::format("{}/{}", to, name));
}

void Change::removeIfEmpty(const std::string& folder, const std::string& top) {
    emptied_.emplace_back(folder, top);
}

void Change::checkIsOutside(const std::string& folder) const {
    const std::string real = disk::realPath(folder);
    if (!isTemporaryFolder(real) && disk::isWithin(real, disk::parentOf(warehouse_.ownPath("lock"))))
        throw executionError(
            fmt::format("{} is among the warehouse's own files. Choose another place.", folder));
}

void Change::checkIsApart(const std::string& folder) const {
    checkIsOutside(folder);
    if (disk::isWithin(warehouse_.folder(), disk::realPath(folder)))
        throw executionError(fmt::format("{} holds the warehouse itself. Choose another folder.", folder));
}

std::string Change::newTrashArea() const {
    return trashArea(fmt::format("{}-{}", version_ + 1, uniqueAreaName()));
}

std::string Change::trashArea(const std::string& name) const {
    return fmt::format("{}/{}", warehouse_.ownPath("trash"), name);
}

void Change::startTemporaryTables() {
    if (warehouse_.temporaryTables_)
        return;
    warehouse_.temporaryFiles_ = std::make_unique<StagingArea>(warehouse_);
    warehouse_.temporaryTables_ = std::make_unique<Metastore>(":memory:", warehouse_.folder());
    warehouse_.temporaryTables_->initialize();
    warehouse_.temporaryTables_->begin();
}

std::string Change::newTemporaryFolder() {
    return warehouse_.temporaryFiles_->newFolder(warehouse_.folder());
}

bool Change::isTemporaryFolder(const std::string& folder) const {
    return warehouse_.temporaryFiles_ && disk::isWithin(folder, warehouse_.temporaryFiles_->path());
}

void Change::commit() {
    Metastore& store = metastore();
    const int64_t oldestRead = warehouse_.lock_->oldestPinned(version_ + 1);
    store.removeMovesUpTo(oldestRead);
    store.removeExpiredTrash(std::time(nullptr));
    const std::vector<std::string> garbage = unusedAreas(oldestRead);
    try {
        journal_.play(version_ + 1);
        store.commit();
    } catch (const Error&) {
        store.rollBack();
        journal_.settle(store.version());
        throw;
    }
    if (warehouse_.temporaryTables_)
        warehouse_.temporaryTables_->commit();
    journal_.settle(version_ + 1);
    removeEmptyFolders();
    warehouse_.leave();
    for (const std::string& area : garbage)
        removeArea(area);
}

std::vector<std::string> Change::unusedAreas(int64_t oldestRead) const {
    std::vector<std::string> areas = StagingArea::abandoned(warehouse_);
    const std::set<std::string> named = metastore().trashAreas();
    for (const std::string& name : disk::list(warehouse_.ownPath("trash")))
        if (!named.contains(name) && std::strtoll(name.c_str(), nullptr, 10) <= oldestRead)
            areas.push_back(trashArea(name));
    return areas;
}

void Change::removeEmptyFolders() const {
    for (auto [folder, top] : emptied_)
        while (!needed_.contains(folder) && rmdir(folder.c_str()) == 0) {
            folder = disk::parentOf(folder);
            if (folder == top || !disk::isWithin(folder, top))
                break;
        }
}

} // namespace skep
