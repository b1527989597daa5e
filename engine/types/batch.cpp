#include "types/batch.h"

#include <numeric>

namespace skep {

Batch Batch::gather(RowList chosen) const {
    Batch result{.rows = chosen.size()};
    for (const ColumnPtr& column : columns)
        result.columns.push_back(share(column->gather(chosen)));
    return result;
}

Batch Batch::slice(size_t first, size_t count) const {
    if (count == rows)
        return *this;
    std::vector<uint32_t> chosen(count);
    std::iota(chosen.begin(), chosen.end(), first);
    return gather(chosen);
}

Batch Batch::compacted() const {
    Batch result = *this;
    for (ColumnPtr& column : result.columns) {
        if (column->type().storage() != Storage::Bytes)
            continue;
        Column copy(column->type());
        copy.append(*column);
        column = share(std::move(copy));
    }
    return result;
}

size_t Batch::byteSize() const {
    size_t bytes = 0;
    for (const ColumnPtr& column : columns)
        bytes += column->byteSize();
    return bytes;
}

} // namespace skep
