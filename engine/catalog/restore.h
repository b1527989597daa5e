#pragma once

#include "catalog/trash.h"

// Brings entries back from the trash. Restoring loses nothing either: what is in the way becomes a new entry.

namespace skep {

/// Puts the entry's data back in its table, which is made again if it was dropped, or in its export's folder.
/// If `wanted` leaves out some of the partitions, they stay in the trash.
void restoreInPlace(Change& change, TrashEntry entry, const std::function<bool(const std::string&)>& wanted,
                    const Settings& settings);

/// Makes a new table of it, and leaves the one that it came from alone.
void restoreAs(Change& change, TrashEntry entry, const std::function<bool(const std::string&)>& wanted,
               const std::string& database, const std::string& name);

} // namespace skep
