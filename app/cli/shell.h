#pragma once

#include "cli/console.h"

namespace skep {

/// Reads statements up to `quit`, `exit` or the end of the input, and goes on after a failure. At a terminal
/// it has a prompt, history and completion; elsewhere its exit status is that of the last failure.
int runShell(Console& console, Connection& connection);

} // namespace skep
