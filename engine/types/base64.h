#pragma once

#include <string>
#include <string_view>

namespace skep {

void appendBase64(std::string& out, std::string_view bytes);

/// Whether the text holds only Base64 digits, padding and white space.
bool isBase64(std::string_view text);

/// As lenient as Hive: takes the URL-safe digits too, skips any other byte, and stops at the padding.
void appendFromBase64(std::string& out, std::string_view text);

} // namespace skep
