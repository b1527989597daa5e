#include "exec/scan/memory_scan.h"

#include "exec/flow/columns.h"

#include <numeric>
#include <utility>

namespace skep::exec {

MemoryScan::MemoryScan(Workers& workers, Attributes outputs, const std::vector<Batch>& batches,
                       uint64_t splitSize)
    : ScanStep(workers, std::move(outputs)), morsels_(1), tasks_(1) {
    morselRows_.resize(1);
    uint64_t splitStart = 0;
    for (const Batch& batch : batches) {
        const bool splitIsFull = bytes_ - splitStart >= splitSize;
        if (splitIsFull || morselRows_.back() >= 4 * batchRows) {
            splitStart = splitIsFull ? bytes_ : splitStart;
            tasks_.push_back(tasks_.back() + splitIsFull);
            morsels_.emplace_back();
            morselRows_.push_back(0);
        }
        morsels_.back().push_back(batch);
        morselRows_.back() += isWeighted(this->outputs()) ? sumOf(*batch.columns.back()) : batch.rows;
        bytes_ += batch.byteSize();
    }
}

void MemoryScan::produce(const Morsel& morsel) {
    for (const Batch& batch : std::exchange(morsels_[morsel.index], {}))
        emit(batch, morsel);
}

uint64_t MemoryScan::rowsOut() const { return std::reduce(morselRows_.begin(), morselRows_.end()); }

} // namespace skep::exec
