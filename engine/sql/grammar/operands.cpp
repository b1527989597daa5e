#include "sql/grammar/grammar.h"
#include "types/spelling.h"

#include <algorithm>
#include <array>

namespace skep::sql::grammar {
namespace {

using Kind = Token::Kind;
using Unit = Interval::Unit;

constexpr std::array<std::pair<std::string_view, Unit>, 14> units{{
    {"YEAR TO MONTH", Unit::YearToMonth},
    {"DAY TO SECOND", Unit::DayToSecond},
    {"YEAR", Unit::Year},
    {"YEARS", Unit::Year},
    {"MONTH", Unit::Month},
    {"MONTHS", Unit::Month},
    {"DAY", Unit::Day},
    {"DAYS", Unit::Day},
    {"HOUR", Unit::Hour},
    {"HOURS", Unit::Hour},
    {"MINUTE", Unit::Minute},
    {"MINUTES", Unit::Minute},
    {"SECOND", Unit::Second},
    {"SECONDS", Unit::Second},
}};

bool atUnit(const Tokens& in, size_t ahead) {
    return in.at(Kind::Word, ahead) &&
           std::ranges::any_of(units, [&](const auto& unit) { return in.at(unit.first, ahead); });
}

bool atConstant(const Tokens& in, size_t ahead) {
    return in.at(Kind::Number, ahead) || in.at(Kind::String, ahead);
}

ExpressionPtr stringLiteral(Tokens& in, Literal::Kind kind, uint32_t begin) {
    Text text = in.string("a value");
    return makeExpression(Literal{kind, std::move(text.value)}, in.since(begin));
}

ExpressionPtr constant(Tokens& in) {
    return in.at(Kind::Number) ? numberLiteral(in) : stringLiteral(in, Literal::Kind::String, in.offset());
}

ExpressionPtr parenthesized(Tokens& in) {
    const uint32_t begin = in.offset();
    if (atSubquery(in)) {
        QueryPtr rows = subquery(in);
        return makeExpression(Subquery{Subquery::Kind::Scalar, nullptr, std::move(rows)}, in.since(begin));
    }
    Expressions items = parenthesizedList(in, expression);
    return items.size() == 1 ? items.front() : makeCall("struct", std::move(items), in.since(begin));
}

/// As in Hive, a constant before a unit is an interval even without the keyword: `1 day` has no alias.
bool atInterval(const Tokens& in) {
    if (in.key() == "INTERVAL")
        return atConstant(in, 1) || in.at("(", 1) || (in.at("-", 1) && atUnit(in, 3));
    if (in.at("("))
        return atConstant(in, 1) && in.at(")", 2) && atUnit(in, 3);
    return atConstant(in, 0) && atUnit(in, 1);
}

ExpressionPtr interval(Tokens& in) {
    const uint32_t begin = in.offset();
    in.accept("INTERVAL");
    const bool negative = in.accept("-");
    ExpressionPtr amount = in.at("(") ? parenthesized(in) : constant(in);
    if (negative)
        amount = makeCall("negative", {amount}, amount->span);
    for (const auto& [phrase, unit] : units)
        if (in.accept(phrase))
            return makeExpression(Interval{std::move(amount), unit}, in.since(begin));
    in.fail("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
}

ExpressionPtr caseExpression(Tokens& in) {
    const uint32_t begin = in.take().span.begin;
    Expressions arguments;
    const bool searched = in.at("WHEN");
    if (!searched)
        arguments.push_back(expression(in));
    in.expect("WHEN");
    do {
        arguments.push_back(expression(in));
        in.expect("THEN");
        arguments.push_back(expression(in));
    } while (in.accept("WHEN"));
    if (in.accept("ELSE"))
        arguments.push_back(expression(in));
    in.expect("END");
    return makeCall(searched ? "when" : "case", std::move(arguments), in.since(begin));
}

ExpressionPtr castExpression(Tokens& in) {
    const uint32_t begin = in.offset();
    in.expect("CAST (");
    ExpressionPtr value = expression(in);
    in.expect("AS");
    DataType type = dataType(in);
    const ExpressionPtr pattern =
        in.accept("FORMAT") ? stringLiteral(in, Literal::Kind::String, in.offset()) : nullptr;
    in.expect(")");
    const Span span = in.since(begin);
    if (!pattern)
        return makeExpression(Cast{std::move(value), std::move(type)}, span);
    const ExpressionPtr target = makeExpression(Cast{makeExpression(Literal{}, span), std::move(type)}, span);
    return makeCall("cast_format", {value, target, pattern}, span);
}

ExpressionPtr exists(Tokens& in) {
    const uint32_t begin = in.take().span.begin;
    QueryPtr rows = subquery(in);
    return makeExpression(Subquery{Subquery::Kind::Exists, nullptr, std::move(rows)}, in.since(begin));
}

/// Null unless the next word is a constant, or says the type of one.
ExpressionPtr wordLiteral(Tokens& in) {
    const std::string_view word = in.key();
    if (word == "NULL")
        return makeExpression(Literal{}, in.take().span);
    if (word == "TRUE" || word == "FALSE")
        return makeExpression(Literal{Literal::Kind::Boolean, lowerCase(word)}, in.take().span);
    if ((word == "CURRENT_DATE" || word == "CURRENT_TIMESTAMP") && !in.at("(", 1))
        return makeCall(lowerCase(word), {}, in.take().span);
    if ((word == "DATE" || word == "TIMESTAMP") && in.at(Kind::String, 1))
        return stringLiteral(in, word == "DATE" ? Literal::Kind::Date : Literal::Kind::Timestamp,
                             in.take().span.begin);
    return nullptr;
}

bool atFunctionCall(const Tokens& in) {
    if (in.at("(", 1))
        return in.atName() || in.atAny({"LEFT", "RIGHT", "LIKE", "RLIKE", "REGEXP"});
    return in.at(".", 1) && in.at("(", 3) && in.atName() && in.atName(2);
}

ExpressionPtr nameOrStar(Tokens& in) {
    size_t qualifiers = 0;
    while (qualifiers < 2 && in.at(".", 2 * qualifiers + 1) && !in.at("*", 2 * qualifiers))
        ++qualifiers;
    if (!in.at("*", 2 * qualifiers)) {
        if (!in.atName())
            in.fail("an expression");
        Name name = in.name("a column");
        const Span span = name.span;
        return makeExpression(Identifier{std::move(name)}, span);
    }
    const uint32_t begin = in.offset();
    Star star;
    while (!in.accept("*")) {
        star.qualifier.push_back(in.name("a table"));
        in.expect(".");
    }
    return makeExpression(std::move(star), in.since(begin));
}

ExpressionPtr primary(Tokens& in) {
    if (atInterval(in))
        return interval(in);
    if (atConstant(in, 0))
        return constant(in);
    const std::string_view key = in.key();
    if (key == "(")
        return parenthesized(in);
    if (key == "CASE")
        return caseExpression(in);
    if (key == "CAST")
        return castExpression(in);
    if (key == "EXISTS")
        return exists(in);
    if (ExpressionPtr literal = wordLiteral(in))
        return literal;
    return atFunctionCall(in) ? functionCall(in) : nameOrStar(in);
}

} // namespace

ExpressionPtr numberLiteral(Tokens& in) {
    using enum Literal::Kind;
    constexpr std::array<std::pair<std::string_view, Literal::Kind>, 6> suffixes{
        {{"BD", Decimal}, {"D", Double}, {"F", Float}, {"Y", TinyInt}, {"S", SmallInt}, {"L", BigInt}}};

    const std::string_view text = in.key();
    const Span span = in.take().span;
    const Literal::Kind plain = text.find('E') != std::string_view::npos   ? Double
                                : text.find('.') != std::string_view::npos ? Decimal
                                                                           : Integer;
    for (const auto& [suffix, kind] : suffixes) {
        if (!text.ends_with(suffix))
            continue;
        if (plain != Integer && (kind == TinyInt || kind == SmallInt || kind == BigInt))
            throw syntaxError("The suffixes Y, S and L are for whole numbers.", span);
        return makeExpression(Literal{kind, std::string(text.substr(0, text.size() - suffix.size())), true},
                              span);
    }
    return makeExpression(Literal{plain, std::string(text)}, span);
}

ExpressionPtr operand(Tokens& in) {
    const uint32_t begin = in.offset();
    ExpressionPtr value = primary(in);
    while (true) {
        if (in.accept("[")) {
            ExpressionPtr subscript = expression(in);
            in.expect("]");
            value = makeCall("index", {std::move(value), std::move(subscript)}, in.since(begin));
        } else if (in.accept(".")) {
            Name name = in.anyWord("a column or field");
            value = makeExpression(Member{std::move(value), std::move(name)}, in.since(begin));
        } else {
            return value;
        }
        in.deepen();
    }
}

} // namespace skep::sql::grammar
