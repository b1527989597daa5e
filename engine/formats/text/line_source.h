#pragma once

#include "formats/format.h"

namespace skep {

/// Whole lines of a file. The last one ends in a line break too, even if the file does not.
struct LineBlock {
    /// This many bytes after the text may be read, though they mean nothing.
    static constexpr size_t padding = 64;

    std::string_view text;
    uint64_t offset = 0;                // of the text in its file
    std::shared_ptr<const void> memory; // keeps the text alive
};

/// Reads a file's lines in blocks that fit the CPU's cache. Copying into a reused buffer is faster than mmap.
class LineSource {
public:
    /// Takes a block, and says whether it wants more.
    using Consumer = std::function<bool(const LineBlock&)>;

    void read(const DataFile& file, ByteRange range, const Consumer& consume);

private:
    using Buffer = std::shared_ptr<std::vector<char>>;

    /// A buffer that no batch points into any more, which starts with `carried` and has room after it.
    Buffer freeBuffer(std::string_view carried);

    std::vector<Buffer> buffers_;
};

} // namespace skep
