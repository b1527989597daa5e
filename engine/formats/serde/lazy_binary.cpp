#include "formats/serde/lazy_binary.h"

#include "formats/io/bytes.h"
#include "types/civil_time.h"
#include "types/decimal.h"
#include "types/item.h"
#include "types/number_text.h"
#include "types/text_form.h"

#include <bit>

// Inside a nested value, a string has its size before it as a VLong, and a nested value as four bytes.
// Arrays and maps have their size, then a bit for each item that is not NULL. Structs have a byte of such
// bits before every eight fields.

namespace skep {
namespace {

constexpr std::string_view emptyStringMark = "\xBF";
constexpr uint32_t moreBit = 1U << 31;

Damage badValue(const DataType& type) {
    return Damage{"it is damaged, or a column in it is not of the type " + type.name()};
}

/// A timestamp's nine digits of fraction are stored backwards, so that round ones are small.
int64_t reversedDigits(int64_t value) {
    int64_t reversed = 0;
    for (int i = 0; i < 9; ++i, value /= 10)
        reversed = reversed * 10 + value % 10;
    return reversed;
}

Int128 readTimestamp(ByteReader& in) {
    const auto first = in.bigEndian<uint32_t>();
    const int64_t fraction = first & moreBit ? in.varying() : 0;
    const int64_t high = fraction < 0 ? static_cast<int32_t>(in.varying()) : 0;
    return timestampOf(high * moreBit + (first & ~moreBit),
                       reversedDigits(fraction < 0 ? ~fraction : fraction));
}

void appendTimestampBytes(std::string& out, Int128 timestamp) {
    const auto [seconds, nanos] = secondsOf(timestamp);
    const int64_t high = seconds >> 31;
    const bool more = high != 0 || nanos != 0;
    appendBigEndian<uint32_t>(out, (seconds & ~moreBit) | (more ? moreBit : 0));
    if (more)
        appendVarying(out, high != 0 ? ~reversedDigits(nanos) : reversedDigits(nanos));
    if (high != 0)
        appendVarying(out, high);
}

std::optional<Int128> readDecimal(ByteReader& in, const DataType& type) {
    const int64_t scale = in.varying();
    const std::optional<Int128> unscaled = unscaledFromBytes(in.counted());
    if (!unscaled || scale < 0 || scale > maxDecimalDigits)
        throw badValue(type);
    return fitDecimal({*unscaled, static_cast<int>(scale)}, type);
}

/// A value of the type's storage T, other than Bytes.
template <class T>
std::optional<T> readNumber(ByteReader& in, const DataType& type) {
    if constexpr (std::is_same_v<T, double>) {
        return type.kind() == TypeKind::Float ? std::bit_cast<float>(in.bigEndian<uint32_t>())
                                              : std::bit_cast<double>(in.bigEndian<uint64_t>());
    } else if constexpr (std::is_same_v<T, Int128>) {
        return type.kind() == TypeKind::Decimal ? readDecimal(in, type) : readTimestamp(in);
    } else {
        switch (type.kind()) {
        case TypeKind::Boolean: return in.bigEndian<int8_t>() != 0;
        case TypeKind::TinyInt: return in.bigEndian<int8_t>();
        case TypeKind::SmallInt: return in.bigEndian<int16_t>();
        case TypeKind::BigInt: return in.varying();
        default: return wrapInteger(in.varying(), 32);
        }
    }
}

std::string_view readBytes(std::string_view bytes, const DataType& type, Packer& packer);

void readItem(ByteReader& in, bool present, const DataType& type, Packer& items) {
    if (!present)
        return items.addItem(std::nullopt);
    withStorage(type.storage(), [&]<class T> {
        if constexpr (std::is_same_v<T, std::string_view>) {
            Packer inner;
            items.add(
                readBytes(type.isNested() ? in.take(in.bigEndian<uint32_t>()) : in.counted(), type, inner));
        } else {
            const std::optional<T> number = readNumber<T>(in, type);
            items.addItem(number ? Item(bytesOf(*number)) : std::nullopt);
        }
    });
}

/// A value whose storage is Bytes, from all of `bytes`.
std::string_view readBytes(std::string_view bytes, const DataType& type, Packer& packer) {
    if (!type.isNested())
        return type.isText() ? fitText(bytes, type) : bytes;
    ByteReader in(bytes);
    const std::vector<Field>& children = type.children();
    if (type.kind() == TypeKind::Union) {
        const int64_t tag = in.bigEndian<uint8_t>();
        if (tag >= std::ssize(children))
            throw badValue(type);
        packer.add(tag);
        readItem(in, !in.atEnd(), children[tag].type, packer);
    } else if (type.kind() == TypeKind::Struct) {
        for (size_t i = 0, bits = 0; i < children.size(); ++i, bits >>= 1) {
            if (i % 8 == 0)
                bits = in.atEnd() ? 0 : in.bigEndian<uint8_t>();
            readItem(in, bits & 1, children[i].type, packer);
        }
    } else {
        const size_t count = ByteReader::checkedSize(in.varying()) * children.size();
        const std::string_view bits = in.take((count + 7) / 8);
        for (size_t i = 0; i < count; ++i)
            readItem(in, bits[i / 8] >> i % 8 & 1, children[i % children.size()].type, packer);
    }
    return packer.finish();
}

void appendBare(std::string& out, std::string_view value, const DataType& type);

void appendItem(std::string& out, std::string_view value, const DataType& type) {
    if (type.storage() != Storage::Bytes)
        return appendBare(out, value, type);
    std::string bytes;
    appendBare(bytes, value, type);
    if (type.isNested())
        appendBigEndian<uint32_t>(out, bytes.size());
    else
        appendVarying(out, std::ssize(bytes));
    out += bytes;
}

void appendNested(std::string& out, Packed items, const DataType& type) {
    const auto appendBits = [&](size_t first) {
        out += '\0';
        for (size_t i = first; i < std::min(first + 8, items.size()); ++i)
            out.back() = static_cast<char>(out.back() | items[i].has_value() << i % 8);
    };
    const bool isUnion = type.kind() == TypeKind::Union;
    const bool isStruct = type.kind() == TypeKind::Struct;
    if (isUnion) {
        out += static_cast<char>(fromBytes<int64_t>(*items[0]));
    } else if (!isStruct) {
        appendVarying(out, static_cast<int64_t>(items.size() / type.children().size()));
        for (size_t i = 0; i < items.size(); i += 8)
            appendBits(i);
    }
    for (size_t i = isUnion; i < items.size(); ++i) {
        if (isStruct && i % 8 == 0)
            appendBits(i);
        if (items[i])
            appendItem(out, *items[i], itemType(type, items, i));
    }
}

void appendBare(std::string& out, std::string_view value, const DataType& type) {
    switch (type.kind()) {
    case TypeKind::Boolean:
    case TypeKind::TinyInt: return appendBigEndian<int8_t>(out, fromBytes<int64_t>(value));
    case TypeKind::SmallInt: return appendBigEndian<int16_t>(out, fromBytes<int64_t>(value));
    case TypeKind::Float:
        return appendBigEndian(out, std::bit_cast<uint32_t>(static_cast<float>(fromBytes<double>(value))));
    case TypeKind::Double: return appendBigEndian(out, fromBytes<uint64_t>(value));
    case TypeKind::Decimal: {
        const Decimal decimal = withoutTrailingZeros({fromBytes<Int128>(value), type.scale()});
        appendVarying(out, decimal.scale);
        return appendCounted(out, bigIntegerBytes(decimal.unscaled));
    }
    default: break;
    }
    if (type.isNested())
        appendNested(out, Packed(value), type);
    else if (type.storage() == Storage::Bytes)
        appendText(out, value, type);
    else if (type.storage() == Storage::Wide)
        appendTimestampBytes(out, fromBytes<Int128>(value));
    else
        appendVarying(out, fromBytes<int64_t>(value));
}

template <class T>
std::optional<T> readCell(std::string_view cell, Column& column, Packer& packer) {
    const DataType& type = column.type();
    if constexpr (std::is_same_v<T, std::string_view>) {
        if (type.kind() == TypeKind::String)
            return cell == emptyStringMark ? "" : cell;
        const std::string_view value = readBytes(cell, type, packer);
        return type.isNested() ? column.store(value) : value;
    } else {
        ByteReader in(cell);
        return readNumber<T>(in, type);
    }
}

} // namespace

Column decodeLazyBinary(std::span<const std::string_view> cells, const DataType& type) {
    Column column(type, cells.size());
    Packer packer;
    withStorage(type.storage(), [&]<class T> {
        T* values = column.values<T>().data();
        for (size_t row = 0; row < cells.size(); ++row) {
            if (const std::optional<T> value =
                    cells[row].empty() ? std::nullopt : readCell<T>(cells[row], column, packer))
                values[row] = *value;
            else
                column.setNull(row);
        }
    });
    return column;
}

void appendLazyBinary(std::string& out, Item value, const DataType& type) {
    if (value && value->empty() && type.kind() == TypeKind::String)
        out += emptyStringMark;
    else if (value)
        appendBare(out, *value, type);
}

} // namespace skep
