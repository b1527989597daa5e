#pragma once

#include "formats/codecs/codec.h"

// Codecs whose libraries work on blocks. Hadoop frames a block as its plain size, then compressed chunks,
// each after its own size.

namespace skep {

SourcePtr snappySource(SourcePtr input);
SinkPtr snappySink(SinkPtr output);

SourcePtr lzoSource(SourcePtr input);
SinkPtr lzoSink(SinkPtr output);

/// Cuts a stream into blocks, and writes what `frame` makes of each, and then `trailer`.
SinkPtr blockSink(SinkPtr output, std::string (*frame)(std::string_view block),
                  std::string_view trailer = {});

std::string compressLzo(std::string_view bytes);

/// `most` is the largest size that `out` may get.
void decompressLzo(std::string_view bytes, size_t most, std::string& out);

} // namespace skep
