#pragma once

#include "plan/clauses.h"

namespace skep::exec {

/// Rows `begin` up to `end`.
struct Frame {
    uint32_t begin = 0;
    uint32_t end = 0;
};

/// A batch of whole partitions in a window's order, and where its partitions and its groups of ties lie.
class WindowRows {
public:
    /// `keys` has the PARTITION BY values, then the ORDER BY values.
    WindowRows(const Window& window, Batch keys);

    size_t size() const { return keys_.rows; }

    /// For each row.
    std::span<const Frame> partitions() const { return partitions_; }
    std::span<const Frame> peers() const { return peers_; }
    std::vector<Frame> frames(const WindowFrame& frame) const;

private:
    /// For each row, the first row at the bound or, for the frame's end, the first one past it.
    std::vector<uint32_t> edges(WindowFrame::Bound bound, bool range, bool isEnd) const;

    template <class T>
    std::vector<uint32_t> rangeEdges(int64_t distance, bool isEnd) const;

    const Window& window_;
    Batch keys_;
    std::vector<Frame> partitions_;
    std::vector<Frame> peers_;
};

} // namespace skep::exec
