#pragma once

#include "types/column.h"

namespace skep {

/// Hive's order of two values of one type: negative, zero or positive. NULL comes first and NaN last.
int compareItems(Item a, Item b, const DataType& type, bool nullsLast = false);

/// The same order for the stored values of a primitive type: -1, 0 or 1.
template <class T>
int compareValues(T a, T b) {
    return (a > b) - (a < b);
}

inline int compareValues(double a, double b) { return (a > b) - (a < b) + (a != a) - (b != b); }

inline int compareValues(std::string_view a, std::string_view b) {
    if (a.size() >= 8 && b.size() >= 8 && fromBytes<uint64_t>(a) != fromBytes<uint64_t>(b))
        return compareValues(__builtin_bswap64(fromBytes<uint64_t>(a)),
                             __builtin_bswap64(fromBytes<uint64_t>(b)));
    return compareValues(a.compare(b), 0);
}

/// Appends bytes whose order as unsigned characters is that of compareItems.
void appendOrderedBytes(std::string& out, Item item, const DataType& type);

} // namespace skep
