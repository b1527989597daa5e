#pragma once

#include "types/error.h"

namespace skep {

/// Guards the functions that make a long string of short arguments, such as repeat().
inline void requireStringSize(double bytes) {
    if (bytes > 256 << 20)
        throw executionError("A function would make a string of more than 256 MB.");
}

} // namespace skep
