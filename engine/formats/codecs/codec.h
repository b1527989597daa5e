#pragma once

#include "formats/io/bytes.h"

#include <memory>

namespace skep {

using SourcePtr = std::unique_ptr<ByteSource>;
using SinkPtr = std::unique_ptr<ByteSink>;

/// One of Hadoop's compression codecs.
struct Codec {
    std::string_view className;
    std::string_view suffix;
    SourcePtr (*decompressing)(SourcePtr input);
    SinkPtr (*compressing)(SinkPtr output);

    std::string compress(std::string_view bytes) const;
    std::string decompress(std::string_view bytes) const;
};

/// By its class's name, with or without the package, or by a short name such as `gzip`. Null if unknown.
const Codec* findCodec(std::string_view name);

/// The same, but an unknown name is an Error; and null for no name.
const Codec* requireCodec(std::string_view name);

/// The codec that the file's suffix stands for, or null.
const Codec* codecOfFile(std::string_view path);

} // namespace skep
