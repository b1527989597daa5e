#include "types/utf8.h"

#include <utf8proc.h>

#include <algorithm>

namespace skep {

bool isAscii(std::string_view text) {
    unsigned char all = 0;
    for (const char byte : text)
        all |= byte;
    return all < 0x80;
}

size_t countCharacters(std::string_view text) { return std::ranges::count_if(text, startsCharacter); }

std::string_view firstCharacters(std::string_view text, size_t count) {
    if (text.size() <= count)
        return text;
    for (size_t end = 0; end < text.size(); ++end)
        if (startsCharacter(text[end]) && count-- == 0)
            return text.substr(0, end);
    return text;
}

char32_t takeCharacter(std::string_view& text) {
    int32_t character = static_cast<uint8_t>(text[0]);
    const auto size = character < 0x80 ? 1
                                       : utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                                          static_cast<ssize_t>(text.size()), &character);
    text.remove_prefix(size < 0 ? 1 : size);
    return size < 0 ? 0xFFFD : character;
}

void appendCharacter(std::string& out, char32_t character) {
    uint8_t bytes[4];
    out.append(reinterpret_cast<char*>(bytes), utf8proc_encode_char(static_cast<int32_t>(character), bytes));
}

std::string_view withoutLeadingSpaces(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

std::string_view withoutTrailingSpaces(std::string_view text) {
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && static_cast<uint8_t>(text.front()) <= ' ')
        text.remove_prefix(1);
    while (!text.empty() && static_cast<uint8_t>(text.back()) <= ' ')
        text.remove_suffix(1);
    return text;
}

} // namespace skep
