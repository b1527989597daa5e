#pragma once

#include "catalog/metastore/encoding.h"

namespace skep {

/// The steps on the disk of one commit. They are written down before the first is taken, so that they can
/// be taken back if the metastore never reaches the commit's version.
class Journal {
public:
    Journal(std::string path, PathCoder paths) : path_(std::move(path)), paths_(std::move(paths)) {}

    void makeFolder(const std::string& folder) { steps_.push_back({"", folder}); }
    void move(const Move& move) { steps_.push_back(move); }

    /// Returns when all the steps are on the disk.
    void play(int64_t version);

    /// Ends the journal that is on the disk, if any: takes its steps back unless `version` has reached it.
    void settle(int64_t version);

private:
    void write(int64_t version) const;

    /// Returns the version.
    int64_t read();
    void flushFolders(bool takenBack) const;

    std::string path_;
    PathCoder paths_;
    std::vector<Move> steps_; // with no source, the making of a folder
};

} // namespace skep
