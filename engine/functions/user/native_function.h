#pragma once

#include "functions/registry.h"

namespace skep {

/// Loads the skep_function `symbol` from a shared library, which stays loaded while any call of it lives.
std::shared_ptr<const Definition> loadNativeFunction(const std::string& name, const std::string& symbol,
                                                     const std::string& path);

} // namespace skep
