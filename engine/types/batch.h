#pragma once

#include "types/column.h"

namespace skep {

/// Producers aim at this many rows a batch, which keeps a few columns in the CPU's cache. It is no limit.
constexpr size_t batchRows = 2048;

/// Rows, column by column. A batch is cheap to copy and safe to keep; count(*) reads one with no columns.
struct Batch {
    std::vector<ColumnPtr> columns;
    size_t rows = 0;

    const Column& operator[](size_t index) const { return *columns[index]; }

    Batch gather(RowList chosen) const;
    Batch slice(size_t first, size_t count) const;

    /// A copy that holds only its own strings, and so frees the buffers that they were read into.
    Batch compacted() const;

    size_t byteSize() const;
};

/// Takes the rows of a query's result or of a table being written. Calls come one at a time and in order:
/// all the rows of one mapper or reducer (the task), then those of the next.
class RowSink {
public:
    virtual ~RowSink() = default;
    virtual void write(int task, const Batch& batch) = 0;
};

} // namespace skep
