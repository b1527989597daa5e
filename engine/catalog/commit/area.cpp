#include "catalog/commit/area.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <random>

namespace skep {

namespace {

constexpr std::string_view annexHomePrefix = ".skep-";
constexpr std::string_view notePrefix = "annex-"; // a file of the area that holds the path of an annex

/// The highest folder above the place, on its file system, in which the user may write.
std::string highestWritable(const std::string& place) {
    std::string folder = disk::realPath(disk::nearestExisting(place));
    if (access(folder.c_str(), W_OK) != 0)
        throw disk::failure("write to", folder);
    while (folder != "/") {
        std::string parent = disk::parentOf(folder);
        if (!disk::sameMount(parent, folder) || access(parent.c_str(), W_OK) != 0)
            break;
        folder = std::move(parent);
    }
    return folder;
}

} // namespace

std::string uniqueAreaName() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}", random(), random());
}

std::string roomNear(const std::string& area, const std::string& place) {
    disk::makeFolders(area);
    if (disk::sameMount(area, place))
        return area;
    std::string annex =
        fmt::format("{}/{}{}/{}", highestWritable(place), annexHomePrefix, getuid(), disk::nameOf(area));
    if (!disk::exists(annex)) {
        disk::writeFile(fmt::format("{}/{}{}", area, notePrefix, uniqueAreaName()), annex);
        disk::makeFolders(annex);
    }
    return annex;
}

bool isAnnexHome(std::string_view name) { return name == fmt::format("{}{}", annexHomePrefix, getuid()); }

void removeArea(const std::string& area) try {
    for (const std::string& name : disk::list(area)) {
        if (!name.starts_with(notePrefix))
            continue;
        const std::string annex = disk::readFile(fmt::format("{}/{}", area, name));
        if (disk::nameOf(annex) == disk::nameOf(area)) {
            disk::removeTree(annex);
            rmdir(disk::parentOf(annex).c_str());
        }
    }
    disk::removeTree(area);
} catch (const Error&) { // NOLINT(bugprone-empty-catch): the next commit tries again
}

StagingArea::StagingArea(Warehouse& warehouse)
    : path_(fmt::format("{}/{}", warehouse.ownPath("staging"), uniqueAreaName())),
      journal_(warehouse.ownPath("journal")) {
    // Within the gate, no commit can see the folder before it is locked.
    const bool wasInside = warehouse.isEntered();
    warehouse.enter(false);
    disk::makeFolders(path_);
    lock_.emplace(disk::open(path_, O_RDONLY));
    if (flock(lock_->number(), LOCK_SH) != 0)
        throw disk::failure("lock", path_);
    if (!wasInside)
        warehouse.leave();
}

StagingArea::~StagingArea() {
    if (access(journal_.c_str(), F_OK) != 0) // or else its files may be needed to take a commit back
        removeArea(path_);
}

std::string StagingArea::newFolder(const std::string& place) {
    std::string folder = fmt::format("{}/{}", roomNear(path_, place), folders_++);
    disk::makeFolders(folder);
    return folder;
}

std::vector<std::string> StagingArea::abandoned(const Warehouse& warehouse) {
    const std::string home = warehouse.ownPath("staging");
    std::vector<std::string> areas;
    for (const std::string& name : disk::list(home)) {
        std::string area = fmt::format("{}/{}", home, name);
        const disk::Descriptor folder(open(area.c_str(), O_RDONLY | O_CLOEXEC));
        if (flock(folder.number(), LOCK_EX | LOCK_NB) == 0)
            areas.push_back(std::move(area));
    }
    return areas;
}

} // namespace skep
