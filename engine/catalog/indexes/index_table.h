#pragma once

#include "catalog/table.h"

// The table of an index is partitioned like its base table. It has a row for each key and file:
//
//     COMPACT   the key's columns, _bucketname, _offsets ARRAY<BIGINT>
//     BITMAP    the key's columns, _bucketname, _offset BIGINT, _bitmaps BINARY, _count BIGINT
//
// _bucketname is the file's name within its partition. A Roaring bitmap holds 32-bit numbers, so it counts
// from _offset, and a key has a row for each 4 GB of a file.

namespace skep {

class Change;

Table indexTable(const Table& base, const Index& index);
void createIndexTable(Change& change, const Table& base, const Index& index);

/// A fact about a partition of an index's table, whose fingerprint is the sum of its own and the base's.
constexpr std::string_view indexSubject = "index";

/// That fact's value, if every row has an offset of its own, so that offsets can be counted for rows.
constexpr std::string_view offsetPerRow = "offset per row";

} // namespace skep
