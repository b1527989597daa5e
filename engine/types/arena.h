#pragma once

#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

namespace skep {

/// Memory for many small strings that are freed together and never move.
class Arena {
public:
    char* allocate(size_t size) {
        if (size > left_ || !next_)
            grow(size);
        left_ -= size;
        next_ += size;
        return next_ - size;
    }

    std::string_view store(std::string_view text) {
        char* copy = allocate(text.size());
        text.copy(copy, text.size());
        return {copy, text.size()};
    }

private:
    void grow(size_t size);

    std::vector<std::unique_ptr<char[]>> blocks_;
    char* next_ = nullptr;
    size_t left_ = 0;
};

} // namespace skep
