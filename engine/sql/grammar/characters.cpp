#include "sql/grammar/characters.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>
#include <charconv>
#include <optional>

namespace skep::sql {
namespace {

/// A character that web pages, word processors and East Asian keyboards put where HiveQL needs another.
struct LookAlike {
    int32_t first;
    int32_t last;
    std::string_view name;
    std::string_view cure;
};

constexpr std::array lookAlikes{
    LookAlike{0x2018, 0x201B, "a typographic quote", "Type a straight quote (') in its place."},
    LookAlike{0x201C, 0x201F, "a typographic quote", "Type a straight quote (\") in its place."},
    LookAlike{0x00B4, 0x00B4, "an accent", "Type a straight quote (') in its place."},
    LookAlike{0x00A0, 0x00A0, "a no-break space", "Type a plain space in its place."},
    LookAlike{0x202F, 0x202F, "a no-break space", "Type a plain space in its place."},
    LookAlike{0x2000, 0x200A, "a typographic space", "Type a plain space in its place."},
    LookAlike{0x3000, 0x3000, "a full-width space", "Type a plain space in its place."},
    LookAlike{0x200B, 0x200F, "a zero-width character", "Delete it."},
    LookAlike{0x2060, 0x2060, "a zero-width character", "Delete it."},
    LookAlike{0x00AD, 0x00AD, "a soft hyphen", "Delete it."},
    LookAlike{0x2010, 0x2015, "a typographic dash", "Type - in its place, or -- to start a comment."},
    LookAlike{0x2212, 0x2212, "a typographic minus", "Type - in its place."},
    LookAlike{0x3001, 0x3001, "an ideographic comma", "Type a plain comma in its place."},
    LookAlike{0x3002, 0x3002, "an ideographic full stop", "Type a plain dot in its place."},
    LookAlike{0xFF0C, 0xFF0C, "a full-width comma", "Type a plain comma in its place."},
    LookAlike{0xFF1B, 0xFF1B, "a full-width semicolon", "Type a plain semicolon in its place."},
    LookAlike{0xFF08, 0xFF09, "a full-width parenthesis", "Type a plain parenthesis in its place."},
    LookAlike{0xFF01, 0xFF5E, "a full-width character", "Type its ASCII form in its place."},
};

/// Takes one character off the text; it is negative if the bytes are not UTF-8.
int32_t takeCharacter(std::string_view& text) {
    int32_t character = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character);
    text.remove_prefix(size > 0 ? size : 1);
    return size > 0 ? character : -1;
}

void requireUtf8(const Token& token) {
    for (std::string_view rest = token.text; !rest.empty();)
        if (takeCharacter(rest) < 0)
            throw syntaxError("This text is not in UTF-8. Save the script as UTF-8.", token.span);
}

std::string describeStray(std::string_view text) {
    std::string_view rest = text;
    const int32_t character = takeCharacter(rest);
    if (character == '#')
        return "HiveQL has no # comments. Start a comment with --.";
    if (character == 0)
        return "The script holds a zero byte, as UTF-16 does. Save it as UTF-8.";
    if (character < ' ' || character == 0x7F)
        return fmt::format("The control character U+{:04X} cannot stand outside a string.", character);
    return fmt::format("'{}' (U+{:04X}) cannot stand here. Put text in quotes, and a name in backticks.",
                       text, character);
}

std::string_view describeOpen(Token::Kind kind) {
    switch (kind) {
    case Token::Kind::String: return "This string has no closing quote.";
    case Token::Kind::QuotedName: return "This name has no closing backtick.";
    case Token::Kind::Variable: return "This variable has no closing brace.";
    default: return "This comment has no closing */.";
    }
}

/// The number that the first `count` characters spell, if they are all digits.
std::optional<int32_t> leadingDigits(std::string_view text, size_t count, int base) {
    uint32_t value = 0;
    if (text.size() < count ||
        std::from_chars(text.data(), text.data() + count, value, base).ptr != text.data() + count)
        return std::nullopt;
    return static_cast<int32_t>(value);
}

std::optional<int32_t> takeUtf16Unit(std::string_view& text) {
    const auto unit = text.starts_with("\\u") ? leadingDigits(text.substr(2), 4, 16) : std::nullopt;
    if (unit)
        text.remove_prefix(6);
    return unit;
}

/// A surrogate without its partner becomes a question mark, as in Java.
void appendUnicodeEscape(std::string& out, int32_t character, std::string_view& rest) {
    if ((character & 0xF800) == 0xD800) {
        std::string_view after = rest;
        const int32_t low = takeUtf16Unit(after).value_or(0);
        const bool paired = character < 0xDC00 && (low & 0xFC00) == 0xDC00;
        character = paired ? 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00) : '?';
        if (paired)
            rest = after;
    }
    std::array<uint8_t, 4> bytes{};
    out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
}

void appendEscape(std::string& out, std::string_view& rest) {
    if (const auto unit = takeUtf16Unit(rest)) {
        appendUnicodeEscape(out, *unit, rest);
        return;
    }
    if (const auto octal = leadingDigits(rest.substr(1), 3, 8); octal && *octal < 0200) {
        out += static_cast<char>(*octal);
        rest.remove_prefix(4);
        return;
    }
    switch (const char escaped = rest[1]) {
    case '0': out += '\0'; break;
    case 'b': out += '\b'; break;
    case 'n': out += '\n'; break;
    case 'r': out += '\r'; break;
    case 't': out += '\t'; break;
    case 'Z': out += '\x1A'; break;
    case '%':
    case '_': out += {'\\', escaped}; break; // LIKE needs the backslash
    default: out += escaped;
    }
    rest.remove_prefix(2);
}

} // namespace

void checkToken(const Token& token) {
    if (!token.closed)
        throw syntaxError(std::string(describeOpen(token.kind)), token.span);
    if (token.kind == Token::Kind::Comment || token.kind == Token::Kind::Hint)
        return;
    requireUtf8(token);
    if (token.kind == Token::Kind::Invalid) {
        refuseLookAlikes(token.text, token.span);
        throw syntaxError(describeStray(token.text), token.span);
    }
}

void refuseLookAlikes(std::string_view text, Span span) {
    while (!text.empty()) {
        const std::string_view from = text;
        const int32_t character = takeCharacter(text);
        for (const LookAlike& known : lookAlikes)
            if (character >= known.first && character <= known.last)
                throw syntaxError(fmt::format("'{}' (U+{:04X}) is {}. {}",
                                              from.substr(0, from.size() - text.size()), character,
                                              known.name, known.cure),
                                  span);
    }
}

std::string unescapeString(std::string_view quoted) {
    std::string value;
    for (std::string_view rest = quoted.substr(1, quoted.size() - 2); !rest.empty();) {
        if (rest.front() == '\\') {
            appendEscape(value, rest);
            continue;
        }
        if (!rest.starts_with("\r\n")) // a script means the same with either kind of line break
            value += rest.front();
        rest.remove_prefix(1);
    }
    return value;
}

std::string unquoteName(std::string_view quoted) {
    std::string name;
    for (size_t i = 1; i + 1 < quoted.size(); i += quoted[i] == '`' ? 2 : 1)
        name += quoted[i];
    return name;
}

} // namespace skep::sql
