#include "formats/text/line_source.h"

#include "types/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <system_error>

namespace skep {
namespace {

constexpr size_t blockSize = 256 << 10;
constexpr size_t overrunSize = 4 << 10; // read past a range's end, to finish its last line
constexpr size_t maxLineSize = 1 << 30;
constexpr size_t maxPooledBuffers = 64;

class OpenFile {
public:
    explicit OpenFile(const std::string& path)
        : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        if (descriptor_ < 0)
            fail(std::generic_category().message(errno));
    }
    OpenFile(const OpenFile&) = delete;
    ~OpenFile() { close(descriptor_); }

    void readAt(uint64_t offset, char* to, size_t size) const {
        for (size_t done = 0; done < size;) {
            const ssize_t got = pread(descriptor_, to + done, size - done, static_cast<off_t>(offset + done));
            if (got <= 0)
                fail(got == 0 ? "it was cut short during the query" : std::generic_category().message(errno));
            done += got;
        }
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw executionError(fmt::format("Cannot read {}: {}.", path_, cause));
    }

private:
    const std::string& path_;
    int descriptor_;
};

} // namespace

LineSource::Buffer LineSource::freeBuffer(std::string_view carried) {
    const auto unused =
        std::ranges::find_if(buffers_, [](const Buffer& buffer) { return buffer.use_count() == 1; });
    // Another thread may have been the last to read it.
    std::atomic_thread_fence(std::memory_order_acquire);
    const size_t size = carried.size() + std::max(blockSize, carried.size()) + 1 + LineBlock::padding;
    if (unused != buffers_.end() && (*unused)->size() >= size) {
        std::memmove((*unused)->data(), carried.data(), carried.size());
        return *unused;
    }
    Buffer buffer = std::make_shared<std::vector<char>>(size + overrunSize);
    carried.copy(buffer->data(), carried.size());
    if (unused != buffers_.end())
        *unused = buffer;
    else if (buffers_.size() < maxPooledBuffers)
        buffers_.push_back(buffer);
    return buffer;
}

void LineSource::read(const DataFile& file, ByteRange range, const Consumer& consume) {
    const OpenFile input(file.path);
    bool inForeignLine = range.begin > 0; // the line that the previous range finishes
    uint64_t offset = range.begin;        // of `pending` in the file
    std::string pending;                  // the start of a line whose end is not read yet
    while (offset <= range.end && offset + pending.size() < file.size) {
        const uint64_t readFrom = offset + pending.size();
        const size_t most = std::max(blockSize, pending.size());
        const size_t wanted =
            readFrom > range.end ? most : std::min(most, range.end - readFrom + overrunSize);
        const size_t got = std::min(wanted, file.size - readFrom);
        const Buffer buffer = freeBuffer(pending);
        input.readAt(readFrom, buffer->data() + pending.size(), got);
        size_t size = pending.size() + got;
        if (offset + size == file.size && (*buffer)[size - 1] != '\n' && (*buffer)[size - 1] != '\r')
            (*buffer)[size++] = '\n';
        std::string_view text(buffer->data(), size);

        if (inForeignLine) {
            const size_t lineEnd = text.find('\n');
            inForeignLine = lineEnd == std::string_view::npos;
            const size_t skipped = inForeignLine ? text.size() : lineEnd + 1;
            text.remove_prefix(skipped);
            offset += skipped;
            if (offset > range.end)
                return;
        }
        size_t whole =
            text.find('\n', range.end - offset) + 1; // through the range's last line, if that is here
        if (whole == 0)
            whole = offset + text.size() >= file.size ? text.size() : text.rfind('\n') + 1;
        if (whole > 0 && !consume({text.substr(0, whole), offset, buffer}))
            return;
        offset += whole;
        pending = text.substr(whole);
        if (pending.size() > maxLineSize)
            input.fail("a line is longer than the limit of 1 GB");
    }
}

} // namespace skep
