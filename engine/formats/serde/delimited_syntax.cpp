#include "formats/serde/delimited_syntax.h"

#include "formats/layout.h"
#include "types/error.h"
#include "types/number_text.h"
#include "types/utf8.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {
namespace {

// The control characters, less those that text may hold: tab, the line breaks, form feed and escape.
constexpr std::string_view defaultSeparators =
    "\1\2\3\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";

/// Hive takes a number for a byte's code, and otherwise the low byte of the first character.
std::optional<char> byteOf(const StorageFormat& format, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        const std::string value = propertyOf(format, name).value_or("");
        if (const std::optional<int64_t> code = parseInteger(value, 8);
            code && value.find('.') == std::string::npos)
            return static_cast<char>(*code);
        if (std::string_view text = value; !text.empty())
            return text.size() == 1 ? text[0] : static_cast<char>(takeCharacter(text));
    }
    return std::nullopt;
}

size_t levelsOf(const DataType& type) {
    size_t deepest = 0;
    for (const Field& child : type.children())
        deepest = std::max(deepest, levelsOf(child.type));
    return deepest + type.isNested() + (type.kind() == TypeKind::Map);
}

} // namespace

DelimitedSyntax::DelimitedSyntax(const StorageFormat& format)
    : separators(defaultSeparators),
      nullText(propertyOf(format, "serialization.null.format").value_or("\\N")),
      escape(byteOf(format, {"escape.delim"})),
      lastTakesRest(flagOf(format, "serialization.last.column.takes.rest")) {
    // Hive misspelled the second name up to version 2.
    separators[1] = byteOf(format, {"collection.delim", "colelction.delim"}).value_or(separators[1]);
    separators[2] = byteOf(format, {"mapkey.delim"}).value_or(separators[2]);
    if (layoutOf(format).serde != SerDe::MultiDelimited) {
        separators[0] = byteOf(format, {"field.delim", "serialization.format"}).value_or(separators[0]);
        return;
    }
    longSeparator = propertyOf(format, "field.delim").value_or("");
    if (longSeparator.empty())
        throw semanticError("MultiDelimitSerDe needs the SerDe property 'field.delim'.");
}

void DelimitedSyntax::checkNesting(const Schema& schema) const {
    for (const Field& column : schema)
        if (levelsOf(column.type) >= separators.size())
            throw semanticError(fmt::format("The column {} is nested deeper than the {} levels that "
                                            "delimited text allows. Store the table as ORC or PARQUET.",
                                            column.name, separators.size() - 1));
}

size_t DelimitedSyntax::findUnescaped(std::string_view text, char separator) const {
    for (size_t at = 0; at < text.size(); at += text[at] == *escape ? 2 : 1)
        if (text[at] == separator)
            return at;
    return std::string_view::npos;
}

} // namespace skep
