#pragma once

#include "functions/registry.h"

namespace skep {

/// The function that one of Hive's own classes implements. Any other class is an Error that says what to use.
const Definition& builtInOfJavaClass(std::string_view className);

} // namespace skep
