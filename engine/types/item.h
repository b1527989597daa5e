#pragma once

#include "types/column.h"

namespace skep {

/// The bytes of a value, which must outlive them.
Item itemOf(const Value& value);

/// The type of an item of a nested value of the given type.
const DataType& itemType(const DataType& type, Packed items, size_t index);

/// Lets a range-based `for` walk the items of a nested value.
struct PackedCursor {
    Packed items;
    size_t index;

    Item operator*() const { return items[index]; }
    void operator++() { ++index; }
    bool operator!=(const PackedCursor& other) const { return index != other.index; }
};

inline PackedCursor begin(Packed items) { return {items, 0}; }
inline PackedCursor end(Packed items) { return {items, items.size()}; }

/// Reads many rows of a column of any type. A column of one row stands for every row.
class ItemReader {
public:
    explicit ItemReader(const Column& column);

    Item operator[](size_t row) const {
        row &= rowMask_;
        if (nulls_ && nulls_[row])
            return std::nullopt;
        return width_ ? std::string_view(static_cast<const char*>(values_) + row * width_, width_)
                      : static_cast<const std::string_view*>(values_)[row];
    }

private:
    const void* values_ = nullptr;
    const uint8_t* nulls_;
    size_t width_ = 0; // zero for strings
    size_t rowMask_;
};

std::vector<ItemReader> itemReaders(std::span<const ColumnPtr> columns);

/// What to `&` a row's number with, so that a column of one row stands for every row.
inline size_t rowMask(const Column& column) { return column.size() == 1 ? 0 : SIZE_MAX; }

} // namespace skep
