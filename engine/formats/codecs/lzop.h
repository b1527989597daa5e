#pragma once

#include "formats/codecs/codec.h"

// The files of the `lzop` program: a header, then blocks of LZO with checksums.

namespace skep {

SourcePtr lzopSource(SourcePtr input);
SinkPtr lzopSink(SinkPtr output);

} // namespace skep
