#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skep {

/// JSON as Hive's functions read it, which strict parsers refuse: integers may have any size, strings may
/// hold control characters and escape anything, and text may follow the value.
class JsonDocument {
public:
    /// A value's number. They are numbered in the order in which they start, from the root.
    using Id = uint32_t;
    static constexpr Id root = 0;

    /// False if the text is not JSON, or nests more than 1000 deep. The text must outlive the use of its
    /// values.
    bool parse(std::string_view text);

    bool isObject(Id value) const { return nodes_[value].text[0] == '{'; }
    bool isArray(Id value) const { return nodes_[value].text[0] == '['; }
    bool isNull(Id value) const { return nodes_[value].text[0] == 'n'; }

    /// The last member of that name, if the value is an object that has one.
    std::optional<Id> member(Id object, std::string_view name) const;

    /// Appends nothing if the value is not an array.
    void appendElements(Id array, std::vector<Id>& out) const;

    /// A string's own text, and anything else as JSON.
    void appendText(std::string& out, Id value) const;
    void appendJson(std::string& out, Id value) const;

private:
    struct Node {
        std::string_view key;  // as written, without quotes
        std::string_view text; // as written; only the bracket of an object or an array
        Id end;                // the first value that is not this one or within it
    };

    bool parseValue(std::string_view key, int depth);
    bool parseChildren(char closer, int depth);
    bool skipString();
    bool skipNumber();
    void skipSpace();

    std::vector<Node> nodes_;
    std::string_view rest_;
};

} // namespace skep
