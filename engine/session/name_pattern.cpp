#include "session/name_pattern.h"

#include "types/regex.h"

namespace skep {

std::vector<std::string> namesMatching(std::vector<std::string> names,
                                       const std::optional<std::string>& pattern) {
    if (!pattern)
        return names;
    std::string expression;
    for (const char c : *pattern) {
        if (c == '%' || (c == '*' && !expression.ends_with('.')))
            expression += ".*";
        else if (c != ' ')
            expression += c;
    }
    Regex regex(expression, Regex::Extent::WholeText, true);
    std::erase_if(names, [&regex](const std::string& name) { return !regex.find(name); });
    return names;
}

} // namespace skep
