#pragma once

#include <optional>
#include <string>
#include <vector>

namespace skep {

/// The names that the pattern of a SHOW statement takes, or all if there is none. As in Hive, it is a regular
/// expression that ignores case, in which `*` stands for any text. So does the `%` of Hive 4.
std::vector<std::string> namesMatching(std::vector<std::string> names,
                                       const std::optional<std::string>& pattern);

} // namespace skep
