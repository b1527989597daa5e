#include "catalog/write/export.h"

#include "catalog/disk/data_files.h"
#include "catalog/disk/disk.h"

#include <fmt/core.h>

namespace skep {

namespace {

constexpr std::string_view noteName = ".written-by-skep";
constexpr std::string_view noteHeading =
    "The next export to this folder replaces these files (name, size, time).\n";

std::string noteLine(std::string_view name, const std::string& path) {
    const disk::Status status = disk::status(path).value_or(disk::Status());
    return fmt::format("{}\t{}\t{}\n", name, status.size, status.modified);
}

} // namespace

std::vector<std::string> clearExport(Change& change, const Table& directory, TrashBin& bin) {
    const std::string notePath = fmt::format("{}/{}", directory.location, noteName);
    const std::string note = disk::status(notePath) ? disk::readFile(notePath) : "";
    std::vector<std::string> written;
    std::vector<std::string> others;
    for (const std::string& name : change.list(directory.location)) {
        if (name == noteName)
            written.push_back(name);
        if (isHiddenName(name))
            continue;
        const std::string line = noteLine(name, fmt::format("{}/{}", directory.location, name));
        (note.find('\n' + line) == note.npos ? others : written).push_back(name);
    }
    bin.takeFiles(newPartition(directory, ""), written);
    return others;
}

void exportFiles(Change& change, const Table& directory, const NewFiles& arriving, const std::string& staging,
                 const Disposal& disposal, std::vector<std::string>& warnings) {
    const std::string& folder = directory.location;
    change.checkIsOutside(folder);
    change.makeFolder(folder);
    TrashBin bin(change, directory, disposal);
    const std::vector<std::string> others = clearExport(change, directory, bin);
    bin.close();

    std::string note(noteHeading);
    for (const NewFiles::File& file : arriving.files) {
        const std::string path = fmt::format("{}/{}", folder, file.name);
        if (change.exists(path))
            throw executionError(
                fmt::format("{} is in the way, and Skep replaces only files that it exported and "
                            "that have not changed since. Move it, or choose another folder.",
                            path));
        note += noteLine(file.name, file.path);
        change.move(file.path, path);
    }
    const std::string draft = fmt::format("{}/{}", staging, noteName);
    disk::writeFile(draft, note);
    change.move(draft, fmt::format("{}/{}", folder, noteName));
    if (!others.empty())
        warnings.push_back(fmt::format(
            "{} also holds what Skep did not export ({}{}), which was kept.", folder, others.front(),
            others.size() > 1 ? fmt::format(" and {} more", others.size() - 1) : ""));
}

} // namespace skep
