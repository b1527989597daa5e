#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// A nested value is one run of bytes, so operators move, hash and compare it as they do a string:
//
//     item bytes ... | where each item ends (32 bits each, the top bit for NULL) | the number of items
//
// The items are an array's elements, a struct's fields, a map's keys and values in turn, or a union's tag
// (an int64_t) and value. Each is the bytes of its own Storage. No bytes at all also mean no items.

namespace skep {

/// A value of any type as bytes, or nothing for NULL.
using Item = std::optional<std::string_view>;

/// The bytes of a stored value, which must outlive them.
template <class T>
std::string_view bytesOf(const T& value) {
    if constexpr (std::is_same_v<T, std::string_view>)
        return value;
    else
        return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
T fromBytes(std::string_view bytes) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        return bytes;
    } else {
        T value;
        std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }
}

/// Reads a nested value in place.
class Packed {
public:
    static constexpr uint32_t nullBit = 1U << 31;

    explicit Packed(std::string_view bytes)
        : bytes_(bytes), size_(bytes.empty() ? 0 : fromBytes<uint32_t>(bytes.substr(bytes.size() - 4))) {}

    size_t size() const { return size_; }

    Item operator[](size_t index) const {
        const uint32_t end = endOf(index);
        if (end & nullBit)
            return std::nullopt;
        const uint32_t begin = index == 0 ? 0 : endOf(index - 1) & ~nullBit;
        return std::string_view(bytes_.data() + begin, end - begin);
    }

private:
    uint32_t endOf(size_t index) const {
        return fromBytes<uint32_t>({bytes_.data() + bytes_.size() - 4 * (size_ + 1 - index), 4});
    }

    std::string_view bytes_;
    size_t size_;
};

/// Builds nested values one after another, reusing its memory.
class Packer {
public:
    void addItem(Item item);

    template <class T>
    void add(const T& value) {
        addItem(bytesOf(value));
    }

    /// The value made of the items added since the last call. It is valid until the next item or call.
    std::string_view finish();

private:
    std::string bytes_;
    std::vector<uint32_t> ends_;
};

} // namespace skep
