#pragma once

#include "types/arena.h"
#include "types/packed.h"
#include "types/value.h"

#include <span>

namespace skep {

/// Row numbers within a column or a batch.
using RowList = std::span<const uint32_t>;

/// In a RowList given to gather(), stands for a row of NULLs.
constexpr uint32_t noRow = UINT32_MAX;

/// The values of one type for a run of rows, flat in memory.
///
/// The slot of a NULL row holds some valid value, so a kernel may compute over it and ignore the outcome.
/// Strings are views: into the column's own memory (store), or into memory that it keeps alive (borrow).
class Column {
public:
    /// `rows` zeros or empty strings, none of them NULL.
    explicit Column(DataType type, size_t rows = 0);

    static Column filled(DataType type, const Value& value, size_t rows);

    const DataType& type() const { return type_; }
    size_t size() const { return size_; }
    void resize(size_t rows);

    /// T is the C++ type of the column's Storage.
    template <class T>
    std::span<T> values() {
        return std::get<std::vector<T>>(values_);
    }

    template <class T>
    std::span<const T> values() const {
        return std::get<std::vector<T>>(values_);
    }

    /// A byte a row, 1 for NULL; or empty, when no row is NULL.
    std::span<const uint8_t> nulls() const { return nulls_; }

    /// Always a byte a row.
    std::span<uint8_t> writableNulls() {
        nulls_.resize(size_);
        return nulls_;
    }

    bool isNull(size_t row) const { return !nulls_.empty() && nulls_[row]; }
    void setNull(size_t row) { writableNulls()[row] = 1; }

    /// Memory for strings that lives as long as this column, or one that borrows from it.
    Arena& arena();
    std::string_view store(std::string_view text) { return arena().store(text); }

    /// Lets this column's strings point into the strings of `source`, or into `memory`.
    void borrow(const Column& source);
    void borrow(std::shared_ptr<const void> memory);

    /// One row at a time, for any type.
    Item item(size_t row) const;
    Value value(size_t row) const;
    void appendItem(Item item);
    void appendValue(const Value& value);

    /// Appends rows of a column of the same storage and copies their strings: the way to keep rows for long.
    void append(const Column& source);
    void append(const Column& source, RowList rows);

    /// The given rows, with borrowed strings.
    Column gather(RowList rows) const;

    /// The size of the values in memory.
    size_t byteSize() const;

private:
    template <class RowAt>
    void appendRows(const Column& source, size_t count, RowAt rowAt);

    DataType type_;
    size_t size_ = 0;
    std::variant<std::vector<int64_t>, std::vector<double>, std::vector<Int128>,
                 std::vector<std::string_view>>
        values_;
    std::vector<uint8_t> nulls_;
    std::shared_ptr<Arena> arena_;
    std::vector<std::shared_ptr<const void>> borrowed_;
};

/// Finished columns are shared and never change.
using ColumnPtr = std::shared_ptr<const Column>;

inline ColumnPtr share(Column&& column) { return std::make_shared<const Column>(std::move(column)); }

} // namespace skep
