#pragma once

#include "functions/bound.h"
#include "types/item.h"

// The adapter for a function that takes any number of arguments of any type, or that has a rule of its own
// for NULL. It sees each row as items (packed.h), and one loop serves all such functions.

namespace skep {

/// The arguments of one row, and room for a result.
class Row {
public:
    explicit Row(const Batch& arguments) : readers_(itemReaders(arguments.columns)) {}

    void moveTo(size_t row) {
        row_ = row;
        text.clear();
    }

    size_t size() const { return readers_.size(); }
    Item operator[](size_t index) const { return readers_[index][row_]; }

    /// An argument that is not NULL, by its Storage.
    template <class T>
    T as(size_t index) const {
        return fromBytes<T>(*(*this)[index]);
    }

    /// An integer or a boolean as the result.
    Item integer(int64_t value) { return bytesOf(integer_ = value); }

    std::string text;
    Packer packer;

private:
    std::vector<ItemReader> readers_;
    size_t row_ = 0;
    int64_t integer_ = 0;
};

enum class Nulls { MakeNull, AreSeen };

Kernel itemKernel(Nulls nulls, std::function<Item(Row&)> function);

} // namespace skep
