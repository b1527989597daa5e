#include "exec/shuffle/top_rows.h"

#include "exec/flow/columns.h"
#include "exec/keys/key_bits.h"

#include <utility>

namespace skep::exec {
namespace {

template <class T>
bool before(const T& a, const T& b) {
    if constexpr (std::is_same_v<T, double>)
        return orderedBits(a) < orderedBits(b);
    else
        return a < b;
}

} // namespace

TopRows::TopRows(const std::vector<SortKey>& keys, uint64_t count)
    : order_(leadingOrder(keys)), count_(count) {}

std::vector<uint32_t> TopRows::contenders(const Column& firstKey) const {
    const Ordering order = order_[0];
    const bool worstIsNull = worst_->isNull(0);
    std::vector<uint32_t> rows;
    withStorage(firstKey.type().storage(), [&]<class T> {
        const T worst = worst_->values<T>()[0];
        const std::span<const T> values = firstKey.values<T>();
        for (uint32_t row = 0; row < values.size(); ++row) {
            const bool loses = firstKey.isNull(row) ? !worstIsNull && !order.nullsFirst
                               : worstIsNull        ? order.nullsFirst
                               : order.ascending    ? before(worst, values[row])
                                                    : before(values[row], worst);
            if (!loses)
                rows.push_back(row);
        }
    });
    return rows;
}

void TopRows::add(const Batch& batch) {
    if (order_.empty() && keptRows_ >= count_)
        return;
    std::vector<uint32_t> rows = worst_ ? contenders(batch[0]) : rowRange(0, batch.rows);
    if (rows.empty())
        return;
    forEachChunk(batch.gather(rows), [&](const Batch& chunk) { kept_.push_back(chunk.compacted()); });
    keptRows_ += rows.size();
    if (keptRows_ / 2 > count_ + batchRows / 8)
        prune();
}

void TopRows::prune() {
    if (kept_.empty())
        return;
    const Positions columns = positionRange(0, kept_[0].columns.size());
    ChunkedRows all(columns.size());
    for (const Batch& chunk : std::exchange(kept_, {}))
        all.add(chunk);
    Workers alone(1, {});
    const SortedRows sorted = all.sort(order_, alone);
    keptRows_ = std::min(keptRows_, count_);
    const Batch best = all.gather(columns, RowRefs(sorted.rows).first(keptRows_));
    forEachChunk(best, [&](const Batch& chunk) { kept_.push_back(chunk.compacted()); });
    if (keptRows_ == count_ && !order_.empty() && !best[0].type().isNested())
        worst_.emplace(best[0].type()).appendItem(best[0].item(keptRows_ - 1));
}

std::vector<Batch> TopRows::take() {
    prune();
    keptRows_ = 0;
    worst_.reset();
    return std::exchange(kept_, {});
}

} // namespace skep::exec
