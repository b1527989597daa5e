#pragma once

#include "types/batch.h"

namespace skep::exec {

/// Names a shuffled row: its chunk in the high bits, and its place there in the low ones.
using RowRef = uint32_t;
using RowRefs = std::span<const RowRef>;

constexpr int chunkBits = 12;
constexpr size_t chunkRows = size_t{1} << chunkBits;

/// How many rows ahead a loop asks for memory that it reads at random.
constexpr size_t prefetchDistance = 32;

inline size_t chunkOf(RowRef row) { return row >> chunkBits; }
inline size_t placeOf(RowRef row) { return row & (chunkRows - 1); }

/// One column of all shuffled rows. It stays in the chunks that the mappers made, and is read in any order.
class ChunkedColumn {
public:
    /// Adds the next chunk's column; null if that chunk has none.
    void add(ColumnPtr chunk);

    const DataType& type() const { return type_; }
    bool hasNulls() const { return hasNulls_; }
    std::span<const ColumnPtr> chunks() const { return chunks_; }

    template <class T>
    const T& at(RowRef row) const {
        return static_cast<const T*>(values_[chunkOf(row)])[placeOf(row)];
    }

    bool isNull(RowRef row) const { return nulls_[chunkOf(row)][placeOf(row)]; }
    Item item(RowRef row) const { return chunks_[chunkOf(row)]->item(placeOf(row)); }

    /// Its strings are borrowed, and stay valid when this column is gone.
    Column gather(RowRefs rows) const;

private:
    DataType type_;
    bool hasNulls_ = false;
    std::shared_ptr<std::vector<ColumnPtr>> owner_ = std::make_shared<std::vector<ColumnPtr>>();
    std::span<const ColumnPtr> chunks_;
    std::vector<const void*> values_;
    std::vector<const uint8_t*> nulls_;
};

} // namespace skep::exec
