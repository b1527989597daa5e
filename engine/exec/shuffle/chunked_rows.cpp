#include "exec/shuffle/chunked_rows.h"

#include "types/error.h"
#include "types/ordering.h"

#include <deque>

namespace skep::exec {
namespace {

/// A nested column as texts in the same order.
ChunkedColumn orderedTexts(const ChunkedColumn& nested, Workers& workers) {
    std::vector<ColumnPtr> chunks(nested.chunks().size());
    workers.forEach(chunks.size(), [&](size_t i, size_t) {
        const Column& values = *nested.chunks()[i];
        Column texts(TypeKind::Binary);
        std::string bytes;
        for (size_t row = 0; row < values.size(); ++row, bytes.clear()) {
            appendOrderedBytes(bytes, values.item(row), values.type());
            texts.appendItem(values.isNull(row) ? Item() : bytes);
        }
        chunks[i] = share(std::move(texts));
    });
    ChunkedColumn column;
    for (ColumnPtr& chunk : chunks)
        column.add(std::move(chunk));
    return column;
}

} // namespace

std::vector<Ordering> leadingOrder(std::span<const SortKey> keys, size_t first) {
    std::vector<Ordering> order;
    for (const SortKey& key : keys)
        order.push_back({first + order.size(), key.ascending, key.nullsFirst});
    return order;
}

void ChunkedRows::add(const Batch& chunk) {
    if (sizes_.size() == chunkOf(UINT32_MAX))
        throw executionError(
            "A shuffle holds more than the limit of a million batches, about 2 billion rows.");
    sizes_.push_back(chunk.rows);
    for (size_t i = 0; i < columns_.size(); ++i)
        columns_[i].add(chunk.columns[i]);
}

SortedRows ChunkedRows::sort(std::span<const Ordering> order, Workers& workers) const {
    std::deque<ChunkedColumn> converted;
    std::vector<SortColumn> keys;
    for (const Ordering& key : order) {
        const ChunkedColumn& values = columns_[key.column];
        keys.push_back(
            {values.type().isNested() ? &converted.emplace_back(orderedTexts(values, workers)) : &values,
             key.ascending, key.nullsFirst});
    }
    return sortRows(sizes_, keys, workers);
}

Batch ChunkedRows::gather(std::span<const size_t> columns, RowRefs rows) const {
    Batch batch{.rows = rows.size()};
    for (const size_t column : columns)
        batch.columns.push_back(share(columns_[column].gather(rows)));
    return batch;
}

void forEachChunk(const Batch& batch, const std::function<void(const Batch&)>& take) {
    for (size_t first = 0; first < batch.rows; first += chunkRows)
        take(batch.slice(first, std::min(chunkRows, batch.rows - first)));
}

} // namespace skep::exec
