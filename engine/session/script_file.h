#pragma once

#include <string>

namespace skep {

/// The whole text of a file or a pipe. Throws an Error that names it and the cause.
std::string readScript(const std::string& path);

} // namespace skep
