#pragma once

#include "catalog/table.h"

#include <unordered_map>

namespace skep {

/// Gathers the entries of an index for one file.
class IndexBuilder {
public:
    /// `entries` is the index's table.
    IndexBuilder(Index::Kind kind, const Table& entries) : kind_(kind), entries_(entries) {}

    /// Takes the key's columns and then the offsets, which never fall.
    void add(const Batch& batch);

    bool hasOffsetPerRow() const { return offsetPerRow_; }

    void write(const std::string& fileName, Writer& writer) const;

private:
    using Offsets = std::vector<int64_t>;

    Index::Kind kind_;
    const Table& entries_;
    std::unordered_map<std::string, Offsets> offsetsOfKey_; // keys are packed
    int64_t lastOffset_ = -1;
    bool offsetPerRow_ = true;
};

/// The offsets in one row of an index's table. The batch has the columns from _bucketname on.
void appendIndexedOffsets(std::vector<uint64_t>& offsets, Index::Kind kind, const Batch& batch, size_t row);

} // namespace skep
