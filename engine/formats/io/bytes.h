#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace skep {

/// What is wrong with some bytes, as a phrase. The reader that knows the file makes an Error of it.
struct Damage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// No line, record or block of a file may be larger.
constexpr size_t maxRecordSize = 1 << 30;

class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// The next piece, which is valid until the next call. It is empty only at the end.
    virtual std::string_view next() = 0;
};

class ByteSink {
public:
    virtual ~ByteSink() = default;
    virtual void write(std::string_view bytes) = 0;

    /// Writes what is held back, here and in the sinks that this one writes to.
    virtual void finish() = 0;
};

/// Takes values, as Java and Hadoop write them, from memory or from a source. Too few bytes are a Damage.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}
    explicit ByteReader(ByteSource& source) : source_(&source) {}

    bool atEnd() { return rest_.empty() && !refill(); }
    uint64_t taken() const { return taken_; }

    /// From a source, the bytes are valid until the next call.
    std::string_view take(size_t size) { return size <= rest_.size() ? takeAtHand(size) : gather(size); }

    /// As many as are at hand, up to `most`; none only at the end.
    std::string_view takeSome(size_t most) { return takeAtHand(atEnd() ? 0 : std::min(most, rest_.size())); }

    template <class T>
    T bigEndian() {
        uint64_t value = 0;
        for (const char byte : take(sizeof(T)))
            value = value << 8 | static_cast<uint8_t>(byte);
        return static_cast<T>(value);
    }

    /// Hadoop's VLong.
    int64_t varying();

    /// Hadoop's Text: a VLong and that many bytes.
    std::string_view counted() { return take(checkedSize(varying())); }

    /// Refuses a size that is negative or past the limit.
    static size_t checkedSize(int64_t size);

private:
    std::string_view takeAtHand(size_t size) {
        const std::string_view bytes(rest_.data(), size);
        rest_.remove_prefix(size);
        taken_ += size;
        return bytes;
    }

    bool refill();
    std::string_view gather(size_t size);

    ByteSource* source_ = nullptr;
    std::string_view rest_;
    std::string gathered_;
    uint64_t taken_ = 0;
};

template <class T>
void appendBigEndian(std::string& out, T value) {
    for (int shift = 8 * sizeof(T) - 8; shift >= 0; shift -= 8)
        out += static_cast<char>(value >> shift);
}

/// Overwrites four bytes that were left for a size.
void patchBigEndian(std::string& out, size_t at, uint32_t value);

void appendVarying(std::string& out, int64_t value);
void appendCounted(std::string& out, std::string_view bytes);

} // namespace skep
