#include "exec/grouping/first_groups.h"

namespace skep::exec {

FirstGroups::FirstGroups(std::span<const SortKey> keys, uint64_t count)
    : order_(leadingOrder(keys)), count_(count), keys_(keys.size()) {}

void FirstGroups::add(Exchange::Rows rows, const Morsel& morsel) {
    const std::scoped_lock lock(mutex_);
    keys_.add(rows.batch);
    held_.emplace_back(std::move(rows), morsel);
}

void FirstGroups::finish(Workers& workers, const Send& send) {
    const SortedRows sorted = keys_.sort(order_, workers);
    size_t end = 0;
    for (uint64_t group = 0; group < count_ && end < sorted.rows.size(); ++group)
        end = sorted.runEnd(end, sorted.rows.size(), order_.size());
    std::vector<std::vector<uint32_t>> kept(held_.size());
    for (const RowRef row : RowRefs(sorted.rows).first(end))
        kept[chunkOf(row)].push_back(placeOf(row));
    for (size_t chunk = 0; chunk < held_.size(); ++chunk) {
        auto& [rows, morsel] = held_[chunk];
        if (kept[chunk].empty())
            continue;
        rows.batch = rows.batch.gather(kept[chunk]);
        if (rows.weights)
            rows.weights = share(rows.weights->gather(kept[chunk]));
        send(std::move(rows), morsel);
    }
}

} // namespace skep::exec
