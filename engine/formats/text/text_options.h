#pragma once

#include "formats/format.h"

namespace skep {

/// The properties that belong to a text file, whatever its SerDe.
struct TextOptions {
    explicit TextOptions(const StorageFormat& format);

    std::string encoding; // empty for UTF-8
    uint64_t headerLines;
    uint64_t footerLines;
};

} // namespace skep
