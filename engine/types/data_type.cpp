#include "types/data_type.h"

#include "types/error.h"

#include <fmt/core.h>

#include <array>

namespace skep {
namespace {

constexpr std::array kindNames{"void",
                               "boolean",
                               "tinyint",
                               "smallint",
                               "int",
                               "bigint",
                               "float",
                               "double",
                               "decimal",
                               "string",
                               "varchar",
                               "char",
                               "binary",
                               "date",
                               "timestamp",
                               "interval_year_month",
                               "interval_day_time",
                               "array",
                               "map",
                               "struct",
                               "uniontype"};

void requireWithin(std::string_view what, int value, int least, int most) {
    if (value < least || value > most)
        throw semanticError(fmt::format("The {} must be from {} to {}, not {}.", what, least, most, value));
}

} // namespace

DataType::DataType(TypeKind kind, std::vector<Field> children)
    : kind_(kind), children_(std::make_shared<const std::vector<Field>>(std::move(children))) {}

DataType DataType::decimal(int precision, int scale) {
    requireWithin("precision of a DECIMAL", precision, 1, 38);
    requireWithin("scale of this DECIMAL", scale, 0, precision);
    DataType type(TypeKind::Decimal);
    type.size_ = precision;
    type.scale_ = scale;
    return type;
}

DataType DataType::varchar(int length) {
    requireWithin("length of a VARCHAR", length, 1, 65535);
    DataType type(TypeKind::Varchar);
    type.size_ = length;
    return type;
}

DataType DataType::fixedChar(int length) {
    requireWithin("length of a CHAR", length, 1, 255);
    DataType type(TypeKind::Char);
    type.size_ = length;
    return type;
}

DataType DataType::array(DataType element) { return {TypeKind::Array, {{"element", std::move(element)}}}; }

DataType DataType::map(DataType key, DataType value) {
    if (key.isNested())
        throw semanticError(fmt::format("The key of a MAP must be of a primitive type, not {}.", key.name()));
    return {TypeKind::Map, {{"key", std::move(key)}, {"value", std::move(value)}}};
}

DataType DataType::structure(std::vector<Field> fields) { return {TypeKind::Struct, std::move(fields)}; }

DataType DataType::unionOf(const std::vector<DataType>& alternatives) {
    std::vector<Field> fields;
    fields.reserve(alternatives.size());
    for (const DataType& alternative : alternatives)
        fields.push_back({fmt::format("tag_{}", fields.size()), alternative});
    return {TypeKind::Union, std::move(fields)};
}

Storage DataType::storage() const {
    switch (kind_) {
    case TypeKind::Float:
    case TypeKind::Double: return Storage::Real;
    case TypeKind::Decimal:
    case TypeKind::Timestamp:
    case TypeKind::IntervalDayTime: return Storage::Wide;
    default: return isText() || isNested() || kind_ == TypeKind::Binary ? Storage::Bytes : Storage::Integer;
    }
}

const std::vector<Field>& DataType::children() const {
    static const std::vector<Field> none;
    return children_ ? *children_ : none;
}

const DataType& DataType::child(size_t index) const { return children()[index].type; }

std::string DataType::name() const {
    std::string text = kindNames[static_cast<size_t>(kind_)];
    if (kind_ == TypeKind::Decimal)
        return fmt::format("{}({},{})", text, precision(), scale());
    if (kind_ == TypeKind::Varchar || kind_ == TypeKind::Char)
        return fmt::format("{}({})", text, length());
    if (!isNested())
        return text;
    text += '<';
    for (const Field& field : children()) {
        if (&field != children().data())
            text += ',';
        if (kind_ == TypeKind::Struct)
            text += field.name + ':';
        text += field.type.name();
    }
    return text + '>';
}

bool DataType::operator==(const DataType& other) const {
    return kind_ == other.kind_ && size_ == other.size_ && scale_ == other.scale_ &&
           (children_ == other.children_ || children() == other.children());
}

} // namespace skep
