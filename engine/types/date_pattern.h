#pragma once

#include "types/data_type.h"

#include <optional>

namespace skep {

/// A pattern of java.text.SimpleDateFormat, such as `dd/MMM/yyyy:HH:mm:ss Z`, in English and in UTC.
class DatePattern {
public:
    /// One field, such as `yyyy`, or a run of literal text.
    struct Piece {
        char letter = 0; // zero for literal text
        size_t count = 0;
        std::string text;
    };

    /// A letter that means nothing, or a quote left open, is a semantic Error.
    explicit DatePattern(std::string_view pattern);

    void format(std::string& out, Int128 timestamp) const;

    /// Reads a timestamp from the start of `text`, and removes what it read. As in Java, a field that is too
    /// large carries into the next: month 13 is January.
    std::optional<Int128> takeTimestamp(std::string_view& text) const;

private:
    std::vector<Piece> pieces_;
};

} // namespace skep
