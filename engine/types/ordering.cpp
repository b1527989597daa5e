#include "types/ordering.h"

#include "types/item.h"

#include <algorithm>
#include <bit>

namespace skep {
namespace {

constexpr uint64_t signBit = uint64_t{1} << 63;

/// Orders doubles as integers. The two zeros are equal, and so are all NaNs.
uint64_t orderedBits(std::string_view bytes) {
    const auto value = fromBytes<double>(bytes);
    if (value != value)
        return UINT64_MAX;
    const auto bits = std::bit_cast<uint64_t>(value + 0.0);
    return bits & signBit ? ~bits : bits | signBit;
}

int compareNested(Packed a, Packed b, const DataType& type, bool nullsLast) {
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        if (const int order = compareItems(a[i], b[i], itemType(type, a, i), nullsLast))
            return order;
    return compareValues(a.size(), b.size());
}

void appendBigEndian(std::string& out, uint64_t word) { out += bytesOf(__builtin_bswap64(word)); }

/// A zero byte is followed by 1, so that two zeros can end the text.
void appendTerminated(std::string& out, std::string_view text) {
    for (size_t zero = 0; (zero = text.find('\0')) != std::string_view::npos; text.remove_prefix(zero + 1))
        out.append(text.substr(0, zero + 1)) += '\1';
    out.append(text).append(2, '\0');
}

} // namespace

int compareItems(Item a, Item b, const DataType& type, bool nullsLast) {
    if (!a || !b)
        return compareValues(a.has_value() != nullsLast, b.has_value() != nullsLast);
    if (type.isNested())
        return compareNested(Packed(*a), Packed(*b), type, nullsLast);
    return withStorage(type.storage(),
                       [&]<class T> { return compareValues(fromBytes<T>(*a), fromBytes<T>(*b)); });
}

void appendOrderedBytes(std::string& out, Item item, const DataType& type) {
    out += item ? '\2' : '\1';
    if (!item)
        return;
    if (type.isNested()) {
        const Packed items(*item);
        for (size_t i = 0; i < items.size(); ++i)
            appendOrderedBytes(out, items[i], itemType(type, items, i));
        out += '\0';
        return;
    }
    switch (type.storage()) {
    case Storage::Integer: return appendBigEndian(out, fromBytes<uint64_t>(*item) ^ signBit);
    case Storage::Real: return appendBigEndian(out, orderedBits(*item));
    case Storage::Wide:
        appendBigEndian(out, static_cast<uint64_t>(fromBytes<Int128>(*item) >> 64) ^ signBit);
        return appendBigEndian(out, static_cast<uint64_t>(fromBytes<Int128>(*item)));
    case Storage::Bytes: return appendTerminated(out, *item);
    }
}

} // namespace skep
