#include "formats/codecs/codec.h"

#include "formats/codecs/block_codecs.h"
#include "formats/codecs/lzop.h"
#include "formats/codecs/stream_codecs.h"
#include "types/error.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace skep {
namespace {

constexpr std::array codecs{
    Codec{"org.apache.hadoop.io.compress.DefaultCodec", ".deflate", zlibSource, deflateSink},
    Codec{"org.apache.hadoop.io.compress.DeflateCodec", ".deflate", zlibSource, deflateSink},
    Codec{"org.apache.hadoop.io.compress.GzipCodec", ".gz", zlibSource, gzipSink},
    Codec{"org.apache.hadoop.io.compress.BZip2Codec", ".bz2", bzip2Source, bzip2Sink},
    Codec{"org.apache.hadoop.io.compress.ZStandardCodec", ".zst", zstdSource, zstdSink},
    Codec{"org.apache.hadoop.io.compress.SnappyCodec", ".snappy", snappySource, snappySink},
    Codec{"com.hadoop.compression.lzo.LzoCodec", ".lzo_deflate", lzoSource, lzoSink},
    Codec{"com.hadoop.compression.lzo.LzopCodec", ".lzo", lzopSource, lzopSink},
};

class MemorySource : public ByteSource {
public:
    explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}
    std::string_view next() override { return std::exchange(bytes_, {}); }

private:
    std::string_view bytes_;
};

class MemorySink : public ByteSink {
public:
    explicit MemorySink(std::string& out) : out_(out) {}
    void write(std::string_view bytes) override { out_ += bytes; }
    void finish() override {}

private:
    std::string& out_;
};

std::string shortName(std::string_view className) {
    std::string name = lowerCase(className.substr(className.rfind('.') + 1));
    if (name.ends_with("codec"))
        name.resize(name.size() - 5);
    return name == "zstd" ? "zstandard" : name;
}

} // namespace

std::string Codec::compress(std::string_view bytes) const {
    std::string out;
    const SinkPtr sink = compressing(std::make_unique<MemorySink>(out));
    sink->write(bytes);
    sink->finish();
    return out;
}

std::string Codec::decompress(std::string_view bytes) const {
    std::string out;
    const SourcePtr source = decompressing(std::make_unique<MemorySource>(bytes));
    for (std::string_view piece; !(piece = source->next()).empty(); out += piece)
        ByteReader::checkedSize(static_cast<int64_t>(out.size() + piece.size()));
    return out;
}

const Codec* findCodec(std::string_view name) {
    for (const Codec& codec : codecs)
        if (shortName(codec.className) == shortName(name))
            return &codec;
    return nullptr;
}

const Codec* requireCodec(std::string_view name) {
    const Codec* codec = findCodec(name);
    if (codec || name.empty())
        return codec;
    std::string known;
    for (const Codec& each : codecs)
        known += fmt::format("{}{}", known.empty() ? "" : ", ",
                             each.className.substr(each.className.rfind('.') + 1));
    throw semanticError(fmt::format("The codec {} is not supported. These are: {}.", name, known));
}

const Codec* codecOfFile(std::string_view path) {
    for (const Codec& codec : codecs)
        if (path.ends_with(codec.suffix))
            return &codec;
    return nullptr;
}

} // namespace skep
