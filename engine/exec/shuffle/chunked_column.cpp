#include "exec/shuffle/chunked_column.h"

#include <algorithm>
#include <array>

namespace skep::exec {

void ChunkedColumn::add(ColumnPtr chunk) {
    static constexpr std::array<uint8_t, chunkRows> noNulls{};
    const void* values = nullptr;
    const uint8_t* nulls = noNulls.data();
    if (chunk) {
        type_ = chunk->type();
        values =
            withStorage(type_.storage(), [&]<class T>() -> const void* { return chunk->values<T>().data(); });
        if (!chunk->nulls().empty()) {
            nulls = chunk->nulls().data();
            hasNulls_ = true;
        }
    }
    values_.push_back(values);
    nulls_.push_back(nulls);
    owner_->push_back(std::move(chunk));
    chunks_ = *owner_;
}

Column ChunkedColumn::gather(RowRefs rows) const {
    Column column(type_, rows.size());
    if (type_.storage() == Storage::Bytes)
        column.borrow(owner_);
    withStorage(type_.storage(), [&]<class T> {
        T* out = column.values<T>().data();
        for (size_t i = 0; i < rows.size(); ++i) {
            __builtin_prefetch(&at<T>(rows[std::min(i + prefetchDistance, rows.size() - 1)]));
            out[i] = at<T>(rows[i]);
        }
    });
    if (hasNulls_) {
        uint8_t* out = column.writableNulls().data();
        for (const RowRef row : rows)
            *out++ = isNull(row);
    }
    return column;
}

} // namespace skep::exec
