#include "formats/io/bytes.h"

#include <fmt/core.h>

#include <bit>

namespace skep {

// A VLong from -112 to 127 is its own byte. Any other has a first byte that tells its sign and its size,
// and then its magnitude (less one if it is negative).
constexpr int positiveMark = -112;
constexpr int negativeMark = -120;

int64_t ByteReader::varying() {
    const auto first = bigEndian<int8_t>();
    if (first >= positiveMark)
        return first;
    const bool negative = first < negativeMark;
    uint64_t magnitude = 0;
    for (const char byte : take((negative ? negativeMark : positiveMark) - first))
        magnitude = magnitude << 8 | static_cast<uint8_t>(byte);
    return static_cast<int64_t>(negative ? ~magnitude : magnitude);
}

size_t ByteReader::checkedSize(int64_t size) {
    if (static_cast<uint64_t>(size) > maxRecordSize)
        throw Damage(fmt::format("it is damaged (a size of {} is not from 0 to the limit of 1 GB)", size));
    return size;
}

bool ByteReader::refill() {
    if (source_)
        rest_ = source_->next();
    if (rest_.empty())
        source_ = nullptr;
    return !rest_.empty();
}

std::string_view ByteReader::gather(size_t size) {
    // Memory grows only as bytes arrive, so a false size costs nothing.
    gathered_.clear();
    while (gathered_.size() < size) {
        if (atEnd())
            throw Damage("it is damaged or cut short");
        gathered_ += takeSome(size - gathered_.size());
    }
    return gathered_;
}

void patchBigEndian(std::string& out, size_t at, uint32_t value) {
    std::string bytes;
    appendBigEndian(bytes, value);
    bytes.copy(&out[at], bytes.size());
}

void appendVarying(std::string& out, int64_t value) {
    if (value >= positiveMark && value <= INT8_MAX) {
        out += static_cast<char>(value);
        return;
    }
    const auto magnitude = static_cast<uint64_t>(value < 0 ? ~value : value);
    const int size = static_cast<int>(std::bit_width(magnitude) + 7) / 8;
    out += static_cast<char>((value < 0 ? negativeMark : positiveMark) - size);
    for (int i = size - 1; i >= 0; --i)
        out += static_cast<char>(magnitude >> 8 * i);
}

void appendCounted(std::string& out, std::string_view bytes) {
    appendVarying(out, static_cast<int64_t>(bytes.size()));
    out += bytes;
}

} // namespace skep
