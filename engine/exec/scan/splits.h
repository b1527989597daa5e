#pragma once

#include "plan/operator.h"
#include "settings/settings.h"

namespace skep::exec {

/// Some bytes of one of a scan's files.
struct FilePiece {
    const TableScan::Part* part = nullptr;
    const DataFile* file = nullptr;
    ByteRange range;
    bool splittable = false;
};

/// What one mapper reads.
using Split = std::vector<FilePiece>;

using CanSplit = std::function<bool(const TableScan::Part&, const DataFile&)>;

/// The mappers that Hadoop would start for a scan.
std::vector<Split> splitScan(const TableScan& scan, const Settings& settings, const CanSplit& canSplit);

/// What is left of a split once indexes have narrowed its files.
Split wantedPieces(const Split& split);

/// mapreduce.input.fileinputformat.split.maxsize, where 0 means no limit.
uint64_t maxSplitSize(const Settings& settings);

} // namespace skep::exec
