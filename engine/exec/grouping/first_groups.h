#pragma once

#include "exec/shuffle/exchange.h"

namespace skep::exec {

/// Under a LIMIT, Hive's mappers send only the rows of their first groups. This holds a shuffle's rows back,
/// and lets through those of the first groups of all mappers together.
class FirstGroups {
public:
    using Send = std::function<void(Exchange::Rows, const Morsel&)>;

    /// The rows' leading columns are the group's `keys`.
    FirstGroups(std::span<const SortKey> keys, uint64_t count);

    /// From any thread.
    void add(Exchange::Rows rows, const Morsel& morsel);
    void finish(Workers& workers, const Send& send);

private:
    std::vector<Ordering> order_;
    uint64_t count_;
    std::mutex mutex_;
    ChunkedRows keys_;
    std::vector<std::pair<Exchange::Rows, Morsel>> held_;
};

} // namespace skep::exec
