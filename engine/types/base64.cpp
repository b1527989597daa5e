#include "types/base64.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace skep {
namespace {

constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr uint8_t noDigit = 64;

constexpr auto digitValues = [] {
    std::array<uint8_t, 256> values{};
    values.fill(noDigit);
    for (size_t i = 0; i < digits.size(); ++i)
        values[static_cast<uint8_t>(digits[i])] = i;
    values['-'] = 62;
    values['_'] = 63;
    return values;
}();

} // namespace

void appendBase64(std::string& out, std::string_view bytes) {
    for (size_t start = 0; start < bytes.size(); start += 3) {
        const size_t count = std::min<size_t>(3, bytes.size() - start);
        uint32_t group = 0;
        for (size_t i = 0; i < count; ++i)
            group |= static_cast<uint8_t>(bytes[start + i]) << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i)
            out += i <= count ? digits[group >> (18 - 6 * i) & 63] : '=';
    }
}

bool isBase64(std::string_view text) {
    return std::ranges::all_of(text, [](uint8_t c) {
        return digitValues[c] != noDigit || c == '=' || c == ' ' || c == '\t' || c == '\r' || c == '\n';
    });
}

void appendFromBase64(std::string& out, std::string_view text) {
    uint32_t pending = 0;
    int bits = 0;
    for (const uint8_t c : text.substr(0, text.find('='))) {
        if (digitValues[c] == noDigit)
            continue;
        pending = pending << 6 | digitValues[c];
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            out += static_cast<char>(pending >> bits);
        }
    }
}

} // namespace skep
