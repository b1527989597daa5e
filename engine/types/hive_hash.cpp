#include "types/hive_hash.h"

#include "types/civil_time.h"
#include "types/decimal.h"
#include "types/item.h"
#include "types/number_text.h"

#include <bit>
#include <limits>

namespace skep {
namespace {

uint32_t fold(uint64_t bits) { return static_cast<uint32_t>(bits ^ bits >> 32); }

/// Java gives every NaN the same bits.
template <class T>
T canonical(double value) {
    return value != value ? std::numeric_limits<T>::quiet_NaN() : static_cast<T>(value);
}

/// Four bytes a step, so that the multiplications do not wait for one another.
uint32_t javaBytesHash(std::string_view text, uint32_t hash) {
    const auto* byte = reinterpret_cast<const int8_t*>(text.data());
    const int8_t* end = byte + text.size();
    for (; end - byte >= 4; byte += 4)
        hash = hash * (31 * 31 * 31 * 31) +
               (byte[0] * (31 * 31 * 31) + byte[1] * (31 * 31) + byte[2] * 31 + byte[3]);
    for (; byte != end; ++byte)
        hash = hash * 31 + *byte;
    return hash;
}

uint32_t javaDecimalHash(Decimal value) {
    value = withoutTrailingZeros(value);
    const UInt128 magnitude = value.unscaled < 0 ? -value.unscaled : value.unscaled;
    uint32_t hash = 0;
    for (int shift = 96; shift >= 0; shift -= 32)
        hash = hash * 31 + static_cast<uint32_t>(magnitude >> shift);
    return 31 * (value.unscaled < 0 ? -hash : hash) + value.scale;
}

uint32_t javaHash(std::string_view bytes, const DataType& type) {
    switch (type.kind()) {
    case TypeKind::BigInt: return fold(fromBytes<uint64_t>(bytes));
    case TypeKind::Float: return std::bit_cast<uint32_t>(canonical<float>(fromBytes<double>(bytes)));
    case TypeKind::Double: return fold(std::bit_cast<uint64_t>(canonical<double>(fromBytes<double>(bytes))));
    case TypeKind::Decimal: return javaDecimalHash({fromBytes<Int128>(bytes), type.scale()});
    case TypeKind::String: return javaBytesHash(bytes, 0);
    case TypeKind::Varchar:
    case TypeKind::Char:
    case TypeKind::Binary: return javaBytesHash(bytes, 1);
    case TypeKind::Timestamp: {
        const Seconds seconds = secondsOf(fromBytes<Int128>(bytes));
        return fold(static_cast<uint64_t>(seconds.whole) << 30 | seconds.nanos);
    }
    case TypeKind::IntervalDayTime: {
        const auto nanos = fromBytes<Int128>(bytes);
        return (17 * 37 + fold(nanos / nanosPerSecond)) * 37 + static_cast<uint32_t>(nanos % nanosPerSecond);
    }
    default: return static_cast<uint32_t>(fromBytes<int64_t>(bytes));
    }
}

/// Hive's Murmur3 differs from the standard one in taking the last bytes as signed.
uint32_t murmur(std::string_view bytes) {
    const auto scramble = [](uint32_t word) { return std::rotl(word * 0xcc9e2d51, 15) * 0x1b873593; };
    uint32_t hash = 104729;
    size_t at = 0;
    for (; at + 4 <= bytes.size(); at += 4)
        hash = std::rotl(hash ^ scramble(fromBytes<uint32_t>(bytes.substr(at))), 13) * 5 + 0xe6546b64;
    uint32_t tail = 0;
    for (int shift = 0; at < bytes.size(); ++at, shift += 8)
        tail ^= static_cast<uint32_t>(static_cast<int8_t>(bytes[at])) << shift;
    hash ^= scramble(tail) ^ static_cast<uint32_t>(bytes.size());
    hash = (hash ^ hash >> 16) * 0x85ebca6b;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35;
    return hash ^ hash >> 16;
}

uint32_t murmurOfInteger(uint64_t value, int bits) {
    return murmur(bytesOf(__builtin_bswap64(value)).substr(8 - bits / 8));
}

uint32_t murmurOfTimestamp(Int128 timestamp) {
    std::string text;
    appendTimestamp(text, timestamp);
    return murmur(text);
}

uint32_t murmurHash(std::string_view bytes, const DataType& type) {
    switch (type.kind()) {
    case TypeKind::Void:
    case TypeKind::Boolean:
    case TypeKind::TinyInt: return javaHash(bytes, type);
    case TypeKind::SmallInt:
    case TypeKind::Int:
    case TypeKind::BigInt: return murmurOfInteger(fromBytes<uint64_t>(bytes), integerBits(type.kind()));
    // Hive takes a floating-point number's bits as an integer, and hashes that converted to floating point.
    case TypeKind::Float:
        return murmurOfInteger(
            std::bit_cast<uint32_t>(static_cast<float>(static_cast<int32_t>(javaHash(bytes, type)))), 32);
    case TypeKind::Double:
        return murmurOfInteger(std::bit_cast<uint64_t>(static_cast<double>(
                                   std::bit_cast<int64_t>(canonical<double>(fromBytes<double>(bytes))))),
                               64);
    case TypeKind::Decimal:
        return murmur(
            bigIntegerBytes(withoutTrailingZeros({fromBytes<Int128>(bytes), type.scale()}).unscaled));
    case TypeKind::Timestamp: return murmurOfTimestamp(fromBytes<Int128>(bytes));
    case TypeKind::Date:
    case TypeKind::IntervalYearMonth:
    case TypeKind::IntervalDayTime: return murmurOfInteger(javaHash(bytes, type), 32);
    default: return murmur(bytes);
    }
}

uint32_t hashItem(Item item, const DataType& type, HashVersion version) {
    if (!item)
        return 0;
    if (!type.isNested())
        return version == HashVersion::Java ? javaHash(*item, type) : murmurHash(*item, type);
    const Packed items(*item);
    const auto hashAt = [&](size_t i) { return hashItem(items[i], itemType(type, items, i), version); };
    if (type.kind() == TypeKind::Union)
        return hashAt(1);
    const bool isMap = type.kind() == TypeKind::Map;
    uint32_t hash = 0;
    for (size_t i = 0; i < items.size(); i += isMap ? 2 : 1)
        hash = isMap ? hash + (hashAt(i) ^ hashAt(i + 1)) : hash * 31 + hashAt(i);
    return hash;
}

template <class T, class Hash>
void addEach(const Column& column, std::span<int32_t> hashes, Hash hash) {
    const T* values = column.values<T>().data();
    const std::span<const uint8_t> nulls = column.nulls();
    const auto add = [&](size_t row, uint32_t more) {
        hashes[row] = static_cast<int32_t>(31U * hashes[row] + more);
    };
    if (nulls.empty())
        for (size_t row = 0; row < hashes.size(); ++row)
            add(row, hash(values[row]));
    else
        for (size_t row = 0; row < hashes.size(); ++row)
            add(row, std::is_arithmetic_v<T> ? hash(values[row]) & (nulls[row] - 1U)
                     : nulls[row]            ? 0
                                             : hash(values[row]));
}

} // namespace

void addToHiveHash(const Column& column, std::span<int32_t> hashes, HashVersion version) {
    const DataType& type = column.type();
    if (version == HashVersion::Java) {
        if (type.kind() == TypeKind::String)
            return addEach<std::string_view>(column, hashes,
                                             [](std::string_view text) { return javaBytesHash(text, 0); });
        if (type.kind() == TypeKind::BigInt)
            return addEach<int64_t>(column, hashes, [](int64_t value) { return fold(value); });
        if (type.storage() == Storage::Integer)
            return addEach<int64_t>(column, hashes,
                                    [](int64_t value) { return static_cast<uint32_t>(value); });
    }
    withStorage(type.storage(), [&]<class T> {
        addEach<T>(column, hashes, [&](const T& value) { return hashItem(bytesOf(value), type, version); });
    });
}

} // namespace skep
