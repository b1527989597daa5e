#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace skep {

/// A range of bytes in a statement's text. An empty span points nowhere.
struct Span {
    uint32_t begin = 0;
    uint32_t end = 0;

    bool empty() const { return begin == end; }
    bool operator==(const Span&) const = default;
};

/// Every failure that a user can cause. The message names the cause and, if there is one, the cure.
class Error : public std::runtime_error {
public:
    enum class Kind { Syntax, Semantic, Execution, Cancelled };

    Error(Kind kind, const std::string& message, Span span = {})
        : std::runtime_error(message), kind(kind), span(span) {}

    Kind kind;
    Span span;
};

inline Error syntaxError(const std::string& message, Span span) {
    return {Error::Kind::Syntax, message, span};
}

inline Error semanticError(const std::string& message, Span span = {}) {
    return {Error::Kind::Semantic, message, span};
}

inline Error executionError(const std::string& message) { return {Error::Kind::Execution, message}; }

} // namespace skep
