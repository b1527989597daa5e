#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace skep {

using Int128 = __int128;
using UInt128 = unsigned __int128;

enum class TypeKind : uint8_t {
    Void, // the type of a bare NULL
    Boolean,
    TinyInt,
    SmallInt,
    Int,
    BigInt,
    Float,
    Double,
    Decimal,
    String,
    Varchar,
    Char,
    Binary,
    Date,
    Timestamp,
    IntervalYearMonth,
    IntervalDayTime,
    Array,
    Map,
    Struct,
    Union,
};

/// How values lie in memory. Four forms serve all of Hive's types, so each kernel exists four times at most.
enum class Storage : uint8_t {
    Integer, // int64_t: VOID, BOOLEAN (0 or 1), integers, DATE (days since 1970), year-month intervals
             // (months)
    Real,    // double: DOUBLE, and FLOAT (always a value that a float can hold)
    Wide,    // Int128: DECIMAL (unscaled), TIMESTAMP (nanoseconds since 1970) and day-time intervals
             // (nanoseconds)
    Bytes,   // std::string_view: UTF-8 text (CHAR without its padding), BINARY, and nested values (packed.h)
};

struct Field;

class DataType {
public:
    /// A type that takes no parameters.
    DataType(TypeKind kind = TypeKind::Void) : kind_(kind) {}

    static DataType decimal(int precision, int scale);
    static DataType varchar(int length);
    static DataType fixedChar(int length);
    static DataType array(DataType element);
    static DataType map(DataType key, DataType value);
    static DataType structure(std::vector<Field> fields);
    static DataType unionOf(const std::vector<DataType>& alternatives);

    TypeKind kind() const { return kind_; }
    Storage storage() const;
    int precision() const { return size_; }
    int scale() const { return scale_; }
    int length() const { return size_; }

    /// An array's element, a map's key and value, a struct's fields or a union's alternatives.
    const std::vector<Field>& children() const;
    const DataType& child(size_t index) const;

    bool isIntegral() const { return kind_ >= TypeKind::TinyInt && kind_ <= TypeKind::BigInt; }
    bool isNumeric() const { return kind_ >= TypeKind::TinyInt && kind_ <= TypeKind::Decimal; }
    bool isText() const { return kind_ >= TypeKind::String && kind_ <= TypeKind::Char; }
    bool isNested() const { return kind_ >= TypeKind::Array; }

    /// Hive's spelling, such as `map<string,decimal(10,2)>`.
    std::string name() const;

    bool operator==(const DataType& other) const;

private:
    DataType(TypeKind kind, std::vector<Field> children);

    TypeKind kind_;
    uint8_t scale_ = 0;
    uint16_t size_ = 0;
    std::shared_ptr<const std::vector<Field>> children_;
};

struct Field {
    std::string name;
    DataType type;

    bool operator==(const Field&) const = default;
};

using Schema = std::vector<Field>;

/// Calls `action.operator()<T>()` with the C++ type that holds values of this storage.
template <class Action>
decltype(auto) withStorage(Storage storage, Action&& action) {
    switch (storage) {
    case Storage::Integer: return action.template operator()<int64_t>();
    case Storage::Real: return action.template operator()<double>();
    case Storage::Wide: return action.template operator()<Int128>();
    case Storage::Bytes: break;
    }
    return action.template operator()<std::string_view>();
}

} // namespace skep
