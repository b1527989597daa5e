#pragma once

#include "formats/format.h"

namespace skep {

/// The punctuation of LazySimpleSerDe. Each level of nesting has its own separator; the fields' is the first.
struct DelimitedSyntax {
    explicit DelimitedSyntax(const StorageFormat& format);

    /// Refuses a column that needs more separators than there are.
    void checkNesting(const Schema& schema) const;

    /// The first separator of this level that is not escaped, or npos.
    size_t find(std::string_view text, size_t level) const {
        return escape ? findUnescaped(text, separators[level]) : text.find(separators[level]);
    }

    std::string separators;
    std::string longSeparator; // of MultiDelimitSerDe, where it stands between fields instead
    std::string nullText;
    std::optional<char> escape;
    bool lastTakesRest;

private:
    size_t findUnescaped(std::string_view text, char separator) const;
};

} // namespace skep
