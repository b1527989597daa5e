#include "types/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace skep {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }

/// Edits that turn one name into the other; swapping two neighbours counts as one.
size_t typingDistance(std::string_view a, std::string_view b) {
    std::vector<size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string lowerCase(std::string_view name) {
    std::string result(name);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

std::string upperCase(std::string_view name) {
    std::string result(name);
    std::ranges::transform(result, result.begin(), upper);
    return result;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string didYouMean(std::string_view name, std::span<const std::string> known) {
    const std::string typed = lowerCase(name);
    size_t best = std::clamp<size_t>(typed.size() / 3, 1, 6) + 1;
    std::string suggestion;
    for (const std::string& candidate : known) {
        if (std::max(typed.size(), candidate.size()) - std::min(typed.size(), candidate.size()) >= best)
            continue;
        if (const size_t distance = typingDistance(typed, lowerCase(candidate)); distance < best) {
            best = distance;
            suggestion = " Did you mean '" + candidate + "'?";
        }
    }
    return suggestion;
}

} // namespace skep
