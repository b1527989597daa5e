#include "exec/grouping/grouping_sets.h"

namespace skep::exec {

Batch expandSets(const Batch& rows, const GroupBy& groupBy) {
    const std::vector<int64_t>& ids = groupBy.setIds;
    Batch expanded{.rows = rows.rows * ids.size()};
    std::vector<uint32_t> picked(expanded.rows);
    for (size_t column = 0; column < rows.columns.size(); ++column) {
        if (column == groupBy.setKey) {
            Column setIds(rows[column].type(), expanded.rows);
            for (size_t row = 0; row < rows.rows; ++row)
                std::ranges::copy(ids, setIds.values<int64_t>().data() + row * ids.size());
            expanded.columns.push_back(share(std::move(setIds)));
            continue;
        }
        const int64_t bit = column < groupBy.setKey ? int64_t{1} << (groupBy.setKey - 1 - column) : 0;
        uint32_t* next = picked.data();
        for (uint32_t row = 0; row < rows.rows; ++row)
            for (const int64_t id : ids)
                *next++ = id & bit ? noRow : row;
        expanded.columns.push_back(share(rows[column].gather(picked)));
    }
    return expanded;
}

} // namespace skep::exec
