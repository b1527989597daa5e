#include "options/hive_site.h"

#include "types/error.h"
#include "types/spelling.h"

#include <fmt/core.h>
#include <pugixml.hpp>

namespace skep {
namespace {

/// A cluster's file holds these for its metastore, and SET would print them.
bool isSecret(std::string_view name) {
    const std::string lower = lowerCase(name);
    return lower.find("password") != std::string::npos || lower.find("secret") != std::string::npos;
}

} // namespace

Settings readHiveSite(const std::string& path) try {
    pugi::xml_document document;
    if (const auto parsed = document.load_file(path.c_str(), pugi::parse_default | pugi::parse_trim_pcdata);
        !parsed)
        throw executionError(fmt::format("{}.", parsed.description()));
    const pugi::xml_node configuration = document.child("configuration");
    if (!configuration)
        throw executionError("Its root element is not <configuration>.");

    // A cluster has hundreds of settings that mean nothing here, so unknown names draw no warning.
    Settings settings;
    for (const pugi::xml_node property : configuration.children("property")) {
        const std::string_view name = property.child_value("name");
        const std::string_view value = property.child_value("value");
        if (!name.empty() && !value.empty() && !isSecret(name))
            settings.set(name, value);
    }
    return settings;
} catch (const Error& error) {
    throw Error(error.kind, fmt::format("Cannot use {}: {}", path, error.what()));
}

} // namespace skep
