#include "catalog/table.h"

namespace skep {

Schema schemaOf(const std::vector<TableColumn>& columns) {
    Schema fields;
    fields.reserve(columns.size());
    for (const TableColumn& column : columns)
        fields.push_back({column.name, column.type});
    return fields;
}

} // namespace skep
