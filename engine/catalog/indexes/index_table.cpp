#include "catalog/indexes/index_table.h"

#include "catalog/tables.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {

Table indexTable(const Table& base, const Index& index) {
    Table table{.database = base.database,
                .name = index.table,
                .kind = Table::Kind::Index,
                .partitionColumns = base.partitionColumns};
    table.format.properties = {{"escape.delim", "\\"}, {"serialization.escape.crlf", "true"}};
    for (const std::string& name : index.columns)
        table.columns.push_back(*std::ranges::find(base.columns, name, &TableColumn::name));
    table.columns.push_back({"_bucketname", TypeKind::String});
    if (index.kind == Index::Kind::Compact)
        table.columns.push_back({"_offsets", DataType::array(TypeKind::BigInt)});
    else
        table.columns.insert(
            table.columns.end(),
            {{"_offset", TypeKind::BigInt}, {"_bitmaps", TypeKind::Binary}, {"_count", TypeKind::BigInt}});
    return table;
}

void createIndexTable(Change& change, const Table& base, const Index& index) {
    Table table = indexTable(base, index);
    createTable(change, table);
    if (!change.list(table.location).empty()) // a rebuild would delete them
        throw executionError(
            fmt::format("The index needs the folder {}, which holds other files.", table.location));
}

} // namespace skep
