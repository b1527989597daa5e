#pragma once

#include "settings/settings.h"
#include "types/error.h"

namespace skep::planning {

/// Throws if the check, one of `hive.strict.checks.*`, is on. The message adds how to turn it off.
void refuseIfStrict(const Settings& settings, std::string_view check, std::string_view what,
                    std::string_view cure, Span span);

} // namespace skep::planning
