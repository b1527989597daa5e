#include "functions/call.h"

#include "functions/coercion.h"

#include <fmt/core.h>

namespace skep {

void Call::requireCount(size_t least, size_t most) const {
    if (size() >= least && size() <= most)
        return;
    const std::string wanted = least == most ? std::to_string(least)
                               : most == anyNumber
                                   ? fmt::format("at least {}", least)
                                   : fmt::format("{} {} {}", least, most == least + 1 ? "or" : "to", most);
    throw semanticError(fmt::format("{} takes {} argument{}, not {}.", signature, wanted,
                                    wanted == "1" || wanted == "at least 1" ? "" : "s", size()));
}

void Call::require(size_t index, bool fitting, std::string_view wanted) const {
    if (!fitting && kind(index) != TypeKind::Void)
        refuse(index, wanted);
}

void Call::refuse(size_t index, std::string_view wanted) const {
    throw semanticError(fmt::format("Argument {} of {} must be {}, but its type is {}.", index + 1, signature,
                                    wanted, type(index).name()));
}

void Call::take(size_t index, bool fitting, std::string_view wanted, const DataType& typeOfNull) {
    require(index, fitting, wanted);
    if (kind(index) == TypeKind::Void)
        convert(index, typeOfNull);
}

void Call::takeBoolean(size_t index) {
    take(index, kind(index) == TypeKind::Boolean, "a condition (a boolean)", TypeKind::Boolean);
}

void Call::takeInteger(size_t index) { take(index, type(index).isIntegral(), "an integer", TypeKind::Int); }

void Call::takeReal(size_t index) {
    if (takeNumber(index).storage() != Storage::Real)
        convert(index, TypeKind::Double);
}

void Call::takeText(size_t index) {
    require(index, !type(index).isNested(), "a string");
    if (kind(index) == TypeKind::Boolean)
        convertBy(index, "boolean in lower case");
    if (type(index).storage() != Storage::Bytes)
        convert(index, TypeKind::String);
}

void Call::takeBinary(size_t index) {
    take(index, type(index).isText() || kind(index) == TypeKind::Binary, "a binary or a string",
         TypeKind::Binary);
}

void Call::takeDate(size_t index) {
    require(index, type(index).isText() || isDateOrTimestamp(type(index)), "a date, a timestamp or a string");
    if (type(index).isText())
        convertBy(index, "leading date");
    convert(index, TypeKind::Date);
}

void Call::takeTimestamp(size_t index) {
    require(index, type(index).isText() || isDateOrTimestamp(type(index)), "a timestamp, a date or a string");
    convert(index, TypeKind::Timestamp);
}

DataType Call::takeNumber(size_t index) {
    require(index, type(index).isNumeric() || type(index).isText(), "a number");
    if (!type(index).isNumeric())
        convert(index, TypeKind::Double);
    return type(index);
}

DataType Call::takeNested(size_t index, TypeKind wanted) {
    if (wanted == TypeKind::Array)
        take(index, kind(index) == wanted, "an array", DataType::array(TypeKind::Void));
    else if (wanted == TypeKind::Map)
        take(index, kind(index) == wanted, "a map", DataType::map(TypeKind::Void, TypeKind::Void));
    else if (kind(index) != wanted)
        refuse(index, wanted == TypeKind::Struct ? "a struct" : "a union");
    return type(index);
}

DataType Call::takeCommonType(const std::vector<size_t>& indexes, const DataType& typeOfNull) {
    DataType common;
    for (const size_t index : indexes) {
        const std::optional<DataType> wider = commonType(common, type(index));
        if (!wider)
            throw semanticError(fmt::format("{} cannot mix {} with {}. CAST one of them.", signature,
                                            common.name(), type(index).name()));
        common = *wider;
    }
    if (common.kind() == TypeKind::Void)
        common = typeOfNull;
    for (const size_t index : indexes)
        convert(index, common);
    return common;
}

std::vector<size_t> Call::indexes(size_t first, size_t step) const {
    std::vector<size_t> all;
    for (size_t index = first; index < size(); index += step)
        all.push_back(index);
    return all;
}

Value Call::requireConstant(size_t index) const {
    const std::optional<Value> value = constant(index);
    if (!value || isNull(*value))
        throw semanticError(
            fmt::format("Argument {} of {} must be a constant, and not NULL.", index + 1, signature));
    return *value;
}

int64_t Call::constantInteger(size_t index) {
    takeInteger(index);
    return std::get<int64_t>(requireConstant(index));
}

std::string Call::constantText(size_t index) {
    require(index, type(index).isText(), "a string");
    return std::get<std::string>(requireConstant(index));
}

} // namespace skep
