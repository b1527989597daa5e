#pragma once

#include "types/error.h"

#include <span>
#include <vector>

namespace skep::sql {

struct Token {
    enum class Kind : uint8_t {
        Word,       // a keyword or a bare name
        QuotedName, // in backticks
        String,
        Number,
        Symbol,
        Variable, // ${...}
        Comment,
        Hint,    // /*+ ... */
        Invalid, // a character that has no place in HiveQL
        End,
    };

    Kind kind = Kind::End;
    bool closed = true; // false for a string, name, variable or comment that the text ends in
    Span span;
    std::string_view text; // as written, with its quotes
};

/// Cuts text into tokens, passing over white space and a BOM. It never throws, so it can colour any text.
class Lexer {
public:
    explicit Lexer(std::string_view text, size_t start = 0);

    /// After the last token comes End, again and again.
    Token next();

    /// In SET, ADD FILE and the like, `/a/*` is a path and `it's` a word.
    bool inFreeText() const { return freeText_; }

private:
    void skipSpace();
    Token::Kind scan();
    Token::Kind scanLineComment();
    Token::Kind scanUpTo(std::string_view closer, Token::Kind kind);
    Token::Kind scanString();
    Token::Kind scanQuotedName();
    Token::Kind scanVariable();
    Token::Kind scanPartName();
    Token::Kind scanWordOrNumber();
    Token::Kind scanSymbol();
    size_t numberEnd() const;
    char at(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

    std::string_view text_;
    size_t position_;
    size_t nameEnd_ = std::string_view::npos; // where the last name or closing bracket ended
    bool closed_ = true;
    bool inStatement_ = false;
    bool freeText_ = false;
};

/// In upper case and in order. They include the names of types.
std::span<const std::string_view> keywords();

/// These ignore case. A reserved word is a name only in backticks.
bool isKeyword(std::string_view word);
bool isReserved(std::string_view word);
bool isTypeName(std::string_view word);

} // namespace skep::sql
