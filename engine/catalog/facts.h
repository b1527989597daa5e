#pragma once

#include "catalog/snapshot.h"

// Row counts, column statistics and indexes are kept with a fingerprint of the files that they were taken
// from. Nothing has to withdraw them: whoever changes a file, by Skep or by hand, changes the fingerprint.

namespace skep {

/// Covers the files' names, sizes and times, and the way that they are read. Their order does not count.
uint64_t fingerprint(const Table& table, const Partition& partition, const std::vector<DataFile>& files);

/// The value that was stored for the subject, if it was with this fingerprint.
std::optional<std::string> knownFact(const Snapshot& snapshot, const Table& table, const Partition& partition,
                                     std::string_view subject, uint64_t fingerprint);

constexpr std::string_view rowsSubject = "rows";

std::optional<uint64_t> knownRows(const Snapshot& snapshot, const Table& table, const Partition& partition,
                                  const std::vector<DataFile>& files);

} // namespace skep
