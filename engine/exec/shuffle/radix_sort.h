#pragma once

#include "exec/shuffle/chunked_column.h"

namespace skep::exec {

/// Rows, each with one word of its sort key.
struct WordRows {
    uint64_t* words = nullptr;
    RowRef* rows = nullptr;
    size_t size = 0;

    WordRows part(size_t first, size_t count) const { return {words + first, rows + first, count}; }
    void copyTo(const WordRows& other) const;

    /// The number of low bits that hold all differences between the words.
    int varyingBits() const;
};

/// Memory for WordRows, which it does not clear.
class WordRowBuffer {
public:
    WordRows take(size_t size);

private:
    size_t capacity_ = 0;
    std::unique_ptr<uint64_t[]> words_;
    std::unique_ptr<RowRef[]> rows_;
};

/// Some adjacent bits of a word.
struct Digit {
    int shift;
    int bits;

    size_t values() const { return size_t{1} << bits; }
    void count(const WordRows& from, uint32_t* counts) const;

    /// Moves each row to `to[places[digit]++]`.
    void scatter(const WordRows& from, uint32_t* places, const WordRows& to) const;
};

/// Sorts by word on one thread, and keeps equal words in their order. `scratch` is as large as `rows`.
void radixSort(const WordRows& rows, const WordRows& scratch);

} // namespace skep::exec
