#pragma once

#include <string>
#include <string_view>

namespace skep {

/// Rewrites what java.util.regex spells in its own way, such as `\u4e00`, `\p{Alpha}` and `[a-z&&[^e]]`, for
/// PCRE2. Groups keep their numbers, and mistakes stay in for PCRE2 to name.
std::string toPcreDialect(std::string_view pattern);

} // namespace skep
