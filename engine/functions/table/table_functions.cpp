#include "functions/families.h"
#include "functions/scalar/constructors.h"
#include "functions/table/row_generator.h"

#include <fmt/core.h>

namespace skep {
namespace {

BoundGenerator bindExplode(Call& call, bool withPlaces) {
    call.requireCount(1);
    const DataType& type = call.type(0);
    if (type.kind() != TypeKind::Array && type.kind() != TypeKind::Map)
        call.refuse(0, "an array or a map");
    Schema columns = type.children();
    if (type.kind() == TypeKind::Array)
        columns[0].name = "col";
    if (withPlaces) {
        columns.back().name = "val";
        columns.insert(columns.begin(), {"pos", TypeKind::Int});
    }
    return bindGenerator(columns, [withPlaces](Row& row, Outputs outputs) {
        const Packed items(row[0].value_or(""));
        size_t next = 0;
        for (int64_t place = 0; next < items.size(); ++place) {
            if (withPlaces)
                outputs[0].appendItem(bytesOf(place));
            for (Column& output : outputs.subspan(withPlaces))
                output.appendItem(items[next++]);
        }
    });
}

BoundGenerator bindInline(Call& call) {
    call.requireCount(1);
    if (call.kind(0) != TypeKind::Array || call.type(0).child(0).kind() != TypeKind::Struct ||
        call.type(0).child(0).children().empty())
        call.refuse(0, "an array of structs");
    return bindGenerator(call.type(0).child(0).children(), [](Row& row, Outputs outputs) {
        for (const Item structure : Packed(row[0].value_or("")))
            for (size_t i = 0; i < outputs.size(); ++i)
                outputs[i].appendItem(memberOf(structure, i));
    });
}

BoundGenerator bindStack(Call& call) {
    call.requireCount(2, Call::anyNumber);
    constexpr int64_t mostRows = 100'000;
    const int64_t rows = call.constantInteger(0);
    if (rows < 1 || rows > mostRows)
        throw semanticError(fmt::format("stack() makes from 1 to {} rows, not {}.", mostRows, rows));
    const size_t width = (call.size() - 1 + rows - 1) / rows;
    Schema columns;
    for (size_t i = 0; i < width; ++i)
        columns.push_back({fmt::format("col{}", i), call.takeCommonType(call.indexes(1 + i, width))});
    return bindGenerator(columns, [cells = rows * width](Row& row, Outputs outputs) {
        for (size_t cell = 0; cell < cells; ++cell)
            outputs[cell % outputs.size()].appendItem(cell + 1 < row.size() ? row[cell + 1] : Item());
    });
}

} // namespace

void addTableFunctions(Registry& registry) {
    registry.add("explode(collection)",
                 "A row for each element of an array (col), or each entry of a map (key, value).",
                 [](Call& call) { return bindExplode(call, false); });
    registry.add("posexplode(array)", "A row for each element, with its place from 0 (pos, val).",
                 [](Call& call) { return bindExplode(call, true); });
    registry.add("inline(array)", "A row for each struct of an array, with a column for each field.",
                 bindInline);
    registry.add("stack(n, a, b, ...)", "The values laid out in n rows, row by row.", bindStack);
}

} // namespace skep
