#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace skep {

/// A regular expression in Java's dialect, with the state of its last match. Copies share the compiled
/// pattern, and each thread uses a copy of its own.
class Regex {
public:
    enum class Extent { Anywhere, WholeText };

    /// A pattern that is not valid is a semantic Error.
    explicit Regex(std::string_view pattern, Extent extent = Extent::Anywhere, bool ignoreCase = false);
    Regex(const Regex& other);
    Regex& operator=(const Regex&) = delete;
    ~Regex();

    /// Looks for the first match.
    bool find(std::string_view text) { return findFrom(text, 0); }

    /// Looks for the match after the last one, in the same text.
    bool findNext();

    /// The pattern's groups, not counting the whole match.
    size_t groupCount() const;
    std::optional<size_t> groupNamed(const std::string& name) const;

    /// What a group of the last match took; group 0 is the whole match.
    std::optional<std::string_view> group(size_t index) const;

private:
    struct Code;
    struct Match;

    bool findFrom(std::string_view text, size_t start);

    std::shared_ptr<const Code> code_;
    std::unique_ptr<Match> match_;
    std::string_view text_;
};

} // namespace skep
