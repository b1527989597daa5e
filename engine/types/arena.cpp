#include "types/arena.h"

#include <algorithm>

namespace skep {

void Arena::grow(size_t size) {
    // Blocks double from 1 KB to 1 MB, so that a small column stays small.
    left_ = std::max(size, size_t{1024} << std::min<size_t>(blocks_.size(), 10));
    next_ = blocks_.emplace_back(std::make_unique_for_overwrite<char[]>(left_)).get();
}

} // namespace skep
