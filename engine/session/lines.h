#pragma once

#include "settings/settings.h"
#include "types/data_type.h"

namespace skep {

/// Without their line breaks. The last line need not have one.
std::vector<std::string> splitLines(std::string_view text);

/// What the command line prints above a result: the names under hive.cli.print.header, and else nothing.
std::string headerLine(const Schema& columns, const Settings& settings);

} // namespace skep
