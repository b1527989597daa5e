#include "exec/flow/temp_rows.h"

namespace skep::exec {

void TempRows::add(const Batch& batch, const Morsel& morsel) {
    Batch own = batch.compacted();
    const size_t bytes = own.byteSize();
    const std::scoped_lock lock(mutex_);
    rows_ += own.rows;
    bytes_ += bytes;
    batches_.emplace(std::pair(morsel.source, morsel.index), std::move(own));
}

std::vector<Batch> TempRows::batches() const {
    std::vector<Batch> all;
    all.reserve(batches_.size());
    for (const auto& [order, batch] : batches_)
        all.push_back(batch);
    return all;
}

} // namespace skep::exec
