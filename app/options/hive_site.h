#pragma once

#include "settings/settings.h"

namespace skep {

/// The properties of a hive-site.xml, less its passwords. Throws an Error that names the file.
Settings readHiveSite(const std::string& path);

} // namespace skep
