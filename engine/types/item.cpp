#include "types/item.h"

#include "types/overloaded.h"

namespace skep {

Item itemOf(const Value& value) {
    return std::visit(Overloaded{[](std::monostate) -> Item { return std::nullopt; },
                                 [](const std::string& text) -> Item { return text; },
                                 [](const auto& number) -> Item { return bytesOf(number); }},
                      value);
}

const DataType& itemType(const DataType& type, Packed items, size_t index) {
    static const DataType tag = TypeKind::TinyInt;
    switch (type.kind()) {
    case TypeKind::Array: return type.child(0);
    case TypeKind::Map: return type.child(index % 2);
    case TypeKind::Union: return index == 0 ? tag : type.child(fromBytes<int64_t>(*items[0]));
    default: return type.child(index);
    }
}

ItemReader::ItemReader(const Column& column)
    : nulls_(column.nulls().empty() ? nullptr : column.nulls().data()), rowMask_(rowMask(column)) {
    withStorage(column.type().storage(), [&]<class T> {
        values_ = column.values<T>().data();
        width_ = std::is_same_v<T, std::string_view> ? 0 : sizeof(T);
    });
}

std::vector<ItemReader> itemReaders(std::span<const ColumnPtr> columns) {
    std::vector<ItemReader> readers;
    readers.reserve(columns.size());
    for (const ColumnPtr& column : columns)
        readers.emplace_back(*column);
    return readers;
}

} // namespace skep
