#include "session/lines.h"

namespace skep {

std::vector<std::string> splitLines(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        lines.emplace_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

std::string headerLine(const Schema& columns, const Settings& settings) {
    std::string line;
    if (settings.flag("hive.cli.print.header"))
        for (const Field& column : columns)
            line += column.name + (&column == &columns.back() ? '\n' : '\t');
    return line == "\n" ? "" : line; // SET's column has no name
}

} // namespace skep
