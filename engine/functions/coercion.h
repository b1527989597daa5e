#pragma once

#include "functions/call.h"

// Hive's rules for bringing two types together. Each gives nothing when they do not mix.

namespace skep {

inline bool isDateOrTimestamp(const DataType& type) {
    return type.kind() == TypeKind::Date || type.kind() == TypeKind::Timestamp;
}

inline bool isExactNumber(const DataType& type) {
    return type.isIntegral() || type.kind() == TypeKind::Decimal;
}

/// The DECIMAL type that holds every value of an integer or DECIMAL type.
DataType asDecimalType(const DataType& type);

/// The same for an argument, where an integer constant needs only the digits that it has.
DataType decimalTypeOfArgument(const Call& call, size_t index);

/// The type of a CASE, COALESCE, array or IN list that holds both. A number with a string makes a string.
std::optional<DataType> commonType(const DataType& a, const DataType& b);

/// The type in which they are compared. A number with a string makes a DOUBLE.
std::optional<DataType> comparedType(const DataType& a, const DataType& b);

} // namespace skep
