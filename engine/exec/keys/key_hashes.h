#pragma once

#include "types/batch.h"

namespace skep::exec {

/// The keys of a batch as words. This is the engine's own hash, which has nothing to do with Hive's.
struct KeyHashes {
    /// A word for each value. Integers, doubles and texts under 8 bytes are their own words, so that
    /// equal words mean equal values; a column with any other value is `lossy`.
    struct Words {
        std::vector<uint64_t> words;
        bool lossy = false;
    };

    std::vector<Words> columns;

    /// For each row. Keys of one column have equal hashes exactly when they have equal words.
    std::vector<uint64_t> hashes;

    void compute(const Batch& keys);
};

} // namespace skep::exec
