#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skep {

/// Names in HiveQL ignore ASCII case, whatever the user's locale.
std::string lowerCase(std::string_view name);
std::string upperCase(std::string_view name);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// " Did you mean 'x'?" for the known name nearest to `name`, or nothing when none is near.
std::string didYouMean(std::string_view name, std::span<const std::string> known);

} // namespace skep
