#pragma once

#include <string>
#include <string_view>

namespace skep {

constexpr std::string_view upperDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view lowerDigits = "0123456789abcdef";

void appendHex(std::string& out, std::string_view bytes, std::string_view digits);

/// In hexadecimal.
void appendMd5(std::string& out, std::string_view text);

} // namespace skep
