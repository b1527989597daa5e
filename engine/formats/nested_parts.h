#pragma once

#include "types/column.h"

namespace skep {

/// A column of nested values taken apart into a column for each child type, as files hold it.
struct NestedParts {
    /// One for each of the type's children. A union has a last one with the tags.
    std::vector<Column> children;

    /// Where each row's items end in the children. A struct or union has one item, or if NULL may have none.
    std::vector<uint32_t> ends;

    /// A byte a row.
    std::vector<uint8_t> nulls;

    uint32_t begin(size_t row) const { return row == 0 ? 0 : ends[row - 1]; }
};

/// A map drops entries whose key is NULL or came before.
Column joinParts(const DataType& type, const NestedParts& parts);

/// A NULL row gets no items.
NestedParts splitIntoParts(const Column& column);

} // namespace skep
