#include "functions/rowwise.h"

#include <algorithm>

namespace skep::rows {

const uint8_t* propagateNulls(const Batch& arguments, Column& result) {
    for (const ColumnPtr& argument : arguments.columns) {
        if (argument->nulls().empty() || (argument->size() == 1 && !argument->isNull(0)))
            continue;
        const std::span<uint8_t> nulls = result.writableNulls();
        if (argument->size() == 1)
            std::ranges::fill(nulls, 1);
        else
            std::ranges::transform(nulls, argument->nulls(), nulls.begin(), std::bit_or());
    }
    return result.nulls().empty() ? nullptr : result.nulls().data();
}

void borrowStrings(const Batch& arguments, Column& result) {
    for (const ColumnPtr& argument : arguments.columns)
        result.borrow(*argument);
}

} // namespace skep::rows
