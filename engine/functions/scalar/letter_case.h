#pragma once

#include <string>
#include <string_view>

// Case by Unicode's rules, as Java applies them for English: ß becomes SS.

namespace skep {

void appendUpperCase(std::string& out, std::string_view text);
void appendLowerCase(std::string& out, std::string_view text);

/// In lower case, but for the first letter after each white space.
void appendCapitalized(std::string& out, std::string_view text);

enum class CharacterClass { Upper, Lower, OtherLetter, Digit, Space, Other };

CharacterClass classOf(char32_t character);

} // namespace skep
