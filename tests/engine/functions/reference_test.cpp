#include "functions/context.h"
#include "support/workbench.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <sstream>

namespace skep::test {
namespace {

std::string cell(std::string_view text) {
    std::string escaped;
    for (const char c : text)
        escaped += c == '|' ? "\\|" : std::string(1, c);
    return escaped;
}

std::string referencePage() {
    std::map<std::string, std::string> families;
    for (const FunctionHelp& help : listFunctions()) {
        const bool namesItself = help.signature.starts_with(help.name + '(');
        families[help.family] +=
            fmt::format("| `{}`{} | {} |\n", cell(help.signature),
                        namesItself ? "" : fmt::format(" (`{}`)", cell(help.name)), cell(help.summary));
    }
    std::string page =
        "# Functions\n\n"
        "A NULL argument makes a NULL result unless the description says otherwise. [types.md](types.md) has "
        "the rules for\n"
        "conversions and the differences from Hive, and [user-functions.md](user-functions.md) shows how to "
        "add your own.\n\n"
        "This page is generated from the help in `engine/functions`, which `DESCRIBE FUNCTION` prints too.\n";
    for (const auto& [family, rows] : families)
        page += fmt::format("\n## {}\n\n| Call | Result |\n|---|---|\n{}", family, rows);
    return page;
}

TEST(FunctionReference, IsCurrent) {
    std::stringstream written;
    written << std::ifstream(dataFolder() + "/../../docs/functions.md").rdbuf();
    if (const std::string page = referencePage(); written.str() != page) {
        std::ofstream(buildFolder() + "/functions.md") << page;
        FAIL() << "The help has changed. Copy " << buildFolder() << "/functions.md to docs/.";
    }
}

} // namespace
} // namespace skep::test
