#include "functions/coercion.h"

#include "types/decimal.h"
#include "types/number_text.h"

#include <algorithm>

namespace skep {
namespace {

DataType commonNumericType(const DataType& a, const DataType& b) {
    if (!isExactNumber(a) || !isExactNumber(b))
        return a.kind() == TypeKind::Double || b.kind() == TypeKind::Double ? TypeKind::Double
                                                                            : TypeKind::Float;
    if (a.isIntegral() && b.isIntegral())
        return std::max(a.kind(), b.kind());
    const DataType x = asDecimalType(a), y = asDecimalType(b);
    const int whole = std::max(x.precision() - x.scale(), y.precision() - y.scale());
    const int scale = std::min(std::max(x.scale(), y.scale()), maxDecimalDigits - whole);
    return DataType::decimal(whole + scale, scale);
}

/// The fields of structs mix as any values do, but the items of a collection never turn into strings.
std::optional<DataType> commonNestedType(const DataType& a, const DataType& b) {
    if (a.kind() != b.kind() || a.kind() == TypeKind::Union || a.children().size() != b.children().size())
        return std::nullopt;
    std::vector<Field> fields = a.children();
    for (size_t i = 0; i < fields.size(); ++i) {
        const DataType &x = a.child(i), &y = b.child(i);
        const std::optional<DataType> common = commonType(x, y);
        const bool becomesText =
            x.isText() != y.isText() && x.kind() != TypeKind::Void && y.kind() != TypeKind::Void;
        if (!common || fields[i].name != b.children()[i].name ||
            (becomesText && a.kind() != TypeKind::Struct))
            return std::nullopt;
        fields[i].type = *common;
    }
    if (a.kind() == TypeKind::Struct)
        return DataType::structure(std::move(fields));
    return a.kind() == TypeKind::Array ? DataType::array(fields[0].type)
                                       : DataType::map(fields[0].type, fields[1].type);
}

} // namespace

DataType asDecimalType(const DataType& type) {
    if (!type.isIntegral())
        return type;
    return decimalTypeOf({Int128{1} << (integerBits(type.kind()) - 1), 0});
}

DataType decimalTypeOfArgument(const Call& call, size_t index) {
    if (call.type(index).isIntegral())
        if (const std::optional<Value> value = call.constant(index); value && !isNull(*value))
            return decimalTypeOf({std::get<int64_t>(*value), 0});
    return asDecimalType(call.type(index));
}

std::optional<DataType> commonType(const DataType& a, const DataType& b) {
    if (a == b || b.kind() == TypeKind::Void)
        return a;
    if (a.kind() == TypeKind::Void)
        return b;
    if (a.isNumeric() && b.isNumeric())
        return commonNumericType(a, b);
    if (isDateOrTimestamp(a) && isDateOrTimestamp(b))
        return TypeKind::Timestamp;
    const auto turnsIntoText = [](const DataType& type) {
        return type.isText() || type.isNumeric() || isDateOrTimestamp(type);
    };
    if ((a.isText() || b.isText()) && turnsIntoText(a) && turnsIntoText(b))
        return TypeKind::String;
    return a.isNested() ? commonNestedType(a, b) : std::nullopt;
}

std::optional<DataType> comparedType(const DataType& a, const DataType& b) {
    if (a.kind() > b.kind())
        return comparedType(b, a);
    if (a.isText() && !b.isText() && !b.isNested())
        return b;
    const bool countsAsNumber = b.isText() || b.kind() == TypeKind::Timestamp;
    if ((a.isNumeric() && countsAsNumber) || (a.kind() == TypeKind::Boolean && (b.isNumeric() || b.isText())))
        return TypeKind::Double;
    return commonType(a, b);
}

} // namespace skep
