#pragma once

#include "catalog/write/table_update.h"

namespace skep {

/// INSERT OVERWRITE DIRECTORY. A hidden note in the folder lists the files that Skep wrote there, and only
/// those, if they have not changed, give way to the new ones. `staging` is a folder for the new note.
void exportFiles(Change& change, const Table& directory, const NewFiles& arriving, const std::string& staging,
                 const Disposal& disposal, std::vector<std::string>& warnings);

/// Moves the files of an earlier export, and its note, to the trash. Returns the visible names that stay.
std::vector<std::string> clearExport(Change& change, const Table& directory, TrashBin& bin);

} // namespace skep
