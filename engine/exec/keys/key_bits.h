#pragma once

#include "types/packed.h"

#include <algorithm>
#include <bit>
#include <cmath>

// Values as 64-bit words, for the hash tables and the sort.

namespace skep::exec {

/// The first bytes of a text, up to eight, with the first one lowest.
inline uint64_t leadingBytes(std::string_view text) {
    const size_t size = text.size();
    const char* bytes = text.data();
    if (size >= 8)
        return fromBytes<uint64_t>({bytes, 8});
    if (size >= 4)
        return fromBytes<uint32_t>({bytes, 4}) | uint64_t{fromBytes<uint32_t>({bytes + size - 4, 4})}
                                                     << 8 * (size - 4);
    if (size == 0)
        return 0;
    const auto at = [bytes](size_t i) { return uint64_t{static_cast<uint8_t>(bytes[i])} << 8 * i; };
    return at(0) | at(size / 2) | at(size - 1);
}

/// Bits that order as the numbers do. The two zeros are one key, and so are all NaNs, which come last.
inline uint64_t orderedBits(double value) {
    if (std::isnan(value))
        return UINT64_MAX;
    const auto bits = std::bit_cast<uint64_t>(value + 0.0);
    return bits >> 63 ? ~bits : bits | uint64_t{1} << 63;
}

/// Spreads a word's bits. Different words give different results.
inline uint64_t scramble(uint64_t word) {
    word = (word ^ word >> 32) * 0x9e3779b97f4a7c15;
    return (word ^ word >> 29) * 0xbf58476d1ce4e5b9;
}

template <class T>
bool sameKey(const T& a, const T& b) {
    if constexpr (std::is_same_v<T, double>) {
        return orderedBits(a) == orderedBits(b);
    } else if constexpr (std::is_same_v<T, std::string_view>) {
        if (a.size() != b.size())
            return false;
        if (a.size() > 32)
            return a == b;
        if (a.size() < 8)
            return leadingBytes(a) == leadingBytes(b);
        const auto differ = [&](size_t at) {
            at = std::min(at, a.size() - 8);
            return fromBytes<uint64_t>({a.data() + at, 8}) ^ fromBytes<uint64_t>({b.data() + at, 8});
        };
        return (differ(0) | differ(8) | differ(16) | differ(24)) == 0;
    } else {
        return a == b;
    }
}

} // namespace skep::exec
