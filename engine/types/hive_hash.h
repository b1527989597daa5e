#pragma once

#include "types/column.h"

namespace skep {

/// Hive's `bucketing_version`: Java's hash codes up to Hive 2, Murmur3 from Hive 3 on.
enum class HashVersion { Java = 1, Murmur3 = 2 };

/// Folds one more key column into each row's hash: `hash = 31 * hash + hash(value)`. Hashes start at zero.
void addToHiveHash(const Column& column, std::span<int32_t> hashes, HashVersion version = HashVersion::Java);

/// The reducer or bucket, out of `count`, that gets a key with this hash.
inline uint32_t hivePartition(int32_t hash, uint32_t count) { return (hash & 0x7fffffff) % count; }

} // namespace skep
