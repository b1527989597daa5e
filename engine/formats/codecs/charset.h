#pragma once

#include "formats/codecs/codec.h"

namespace skep {

/// Refuses an encoding that iconv does not know.
void checkEncoding(const std::string& encoding);

/// Gives text of this encoding as UTF-8. A byte that means nothing becomes U+FFFD, as in Java.
SourcePtr decodingText(SourcePtr input, const std::string& encoding);

/// Takes whole characters of UTF-8. One that the encoding lacks is an Error.
SinkPtr encodingText(SinkPtr output, const std::string& encoding);

} // namespace skep
