#pragma once

#include "session/connection.h"

namespace skep {

/// The file of --profile: an entry for each statement that ran to its end.
class ProfileFile {
public:
    /// Throws if the file cannot be written, so that this is known before anything runs.
    explicit ProfileFile(std::string path);

    void add(const StatementReport& report);
    void save() const;

private:
    std::string path_;
    std::string entries_; // JSON objects, with commas between them
};

} // namespace skep
