#include "catalog/trash.h"

#include "catalog/commit/area.h"
#include "catalog/disk/data_files.h"
#include "types/civil_time.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

namespace skep {

namespace {

bool skipsTrash(const Change& change, const Table& table) {
    const auto purge = table.properties.find("auto.purge");
    return change.isTemporaryFolder(table.location) || table.kind == Table::Kind::Index ||
           (purge != table.properties.end() && equalsIgnoringCase(purge->second, "true"));
}

} // namespace

Disposal::Disposal(std::string action, const Settings& settings, bool purge) : action(std::move(action)) {
    constexpr int64_t century = 36'500;
    if (!purge)
        days = std::clamp<int64_t>(settings.integer("skep.trash.days"), 0, century);
}

TrashBin::TrashBin(Change& change, const Table& table, const Disposal& disposal)
    : change_(change), area_(change.newTrashArea()) {
    const int64_t now = std::time(nullptr);
    entry_ = {.time = now,
              .expires = now + (skipsTrash(change, table) ? 0 : disposal.days * secondsPerDay),
              .action = disposal.action,
              .table = table,
              .area = disk::nameOf(area_)};
}

void TrashBin::takeData(const PartitionRecord& partition) {
    change_.checkIsApart(partition.location);
    std::vector<std::string> names = change_.list(partition.location);
    std::erase_if(names, isHiddenName);
    // Hadoop refuses a file whose checksums, kept beside it, are those of an earlier one.
    for (const std::string& name : change_.list(partition.location))
        if (name.starts_with('.') && name.ends_with(".crc"))
            names.push_back(name);
    takeFiles(partition, names);
}

void TrashBin::takeFiles(const PartitionRecord& partition, const std::vector<std::string>& names) {
    if (names.empty())
        return;
    hold(partition, names);
    entry_.partitions.push_back(partition);
}

void TrashBin::takePartition(const PartitionRecord& partition) {
    holdFolder(partition);
    entry_.partitions.push_back(partition);
    change_.storeOf(entry_.table).removePartition(entry_.table, partition.name);
}

void TrashBin::takeTable() {
    const Table& table = entry_.table;
    entry_.tableDropped = true;
    entry_.partitions = change_.storeOf(table).partitions(table, {});
    holdFolder(newPartition(table, ""));
    for (const PartitionRecord& partition : entry_.partitions)
        if (!partition.name.empty() && !disk::isWithin(partition.location, table.location))
            holdFolder(partition);
    change_.storeOf(table).removeTable(table);
}

void TrashBin::close() {
    if (std::exchange(entry_.table.temporary, false)) // one with a LOCATION, whose files outlast the session
        entry_.table.id = 0;
    if (entry_.expires > entry_.time && (entry_.tableDropped || !entry_.partitions.empty()))
        change_.metastore().putTrash(entry_);
}

void TrashBin::hold(const PartitionRecord& partition, const std::vector<std::string>& names) {
    const std::string held = fmt::format("{}/{}", roomNear(area_, partition.location), entry_.folders.size());
    for (const std::string& name : names)
        change_.move(fmt::format("{}/{}", partition.location, name), fmt::format("{}/{}", held, name));
    entry_.folders.push_back({partition.name, held});
}

void TrashBin::holdFolder(const PartitionRecord& partition) {
    if (entry_.table.kind == Table::Kind::External || entry_.table.kind == Table::Kind::View)
        return;
    change_.checkIsApart(partition.location);
    hold(partition, change_.list(partition.location));
    change_.removeIfEmpty(partition.location, entry_.table.location);
}

} // namespace skep
