#pragma once

#include "types/batch.h"

namespace skep {

/// A table function such as explode, which makes any number of rows of each row. One thread uses it at a
/// time.
class Generator {
public:
    virtual ~Generator() = default;

    /// The rows made from all rows of `arguments`, in order. Appends to `origins` the row that each came
    /// from.
    virtual Batch generate(const Batch& arguments, std::vector<uint32_t>& origins) = 0;
};

/// For at least one column.
inline Batch batchOf(std::vector<Column> columns) {
    Batch batch{.rows = columns[0].size()};
    for (Column& column : columns)
        batch.columns.push_back(share(std::move(column)));
    return batch;
}

} // namespace skep
