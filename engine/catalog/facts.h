#pragma once

#include "catalog/catalog_view.h"

// Row counts, column statistics and indexes are kept with a fingerprint of the files that they were taken
// from. Nothing has to withdraw them: whoever changes a file, by Skep or by hand, changes the fingerprint.

namespace skep {

/// Covers the files' names, sizes and times, and the way that they are read. Their order does not count.
uint64_t fingerprint(const Table& table, const Partition& partition, const std::vector<DataFile>& files);

constexpr std::string_view rowsSubject = "rows";

std::optional<uint64_t> knownRows(const CatalogView& catalog, const Table& table, const Partition& partition,
                                  const std::vector<DataFile>& files);

} // namespace skep
