#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace skep {

/// Converts text between two character sets, by iconv. An unknown one is a semantic Error.
class CharsetConverter {
public:
    static constexpr const char* utf8 = "UTF-8";

    enum class Stop { AtEnd, InsideCharacter, AtBadCharacter };

    CharsetConverter(const std::string& from, const std::string& to);

    /// A copy starts afresh.
    CharsetConverter(const CharsetConverter& other) : CharsetConverter(other.from_, other.to_) {}

    /// Appends what it can convert, and moves `text` past that.
    Stop convert(std::string_view& text, std::string& out);

private:
    std::string from_, to_;
    std::unique_ptr<void, int (*)(void*)> state_;
};

} // namespace skep
