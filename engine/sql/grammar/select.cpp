#include "sql/grammar/characters.h"
#include "sql/grammar/grammar.h"
#include "types/spelling.h"

namespace skep::sql::grammar {
namespace {

using Kind = Token::Kind;

/// A hint is advice, so whatever does not read as `NAME(a, b)` is passed over.
std::vector<Hint> hintsIn(const Token& comment) {
    std::vector<Hint> hints;
    bool inArguments = false;
    Lexer lexer(comment.text, std::string_view("/*+").size());
    for (Token token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
        if (token.text == "(" || token.text == ")")
            inArguments = token.text == "(" && !hints.empty();
        if (token.kind != Kind::Word && (token.kind != Kind::QuotedName || !token.closed))
            continue;
        const bool quoted = token.kind == Kind::QuotedName;
        const std::string written = quoted ? unquoteName(token.text) : std::string(token.text);
        const Span span{comment.span.begin + token.span.begin, comment.span.begin + token.span.end};
        Name name{lowerCase(written), written, span, quoted};
        if (inArguments)
            hints.back().arguments.push_back(std::move(name));
        else
            hints.push_back({std::move(name)});
    }
    return hints;
}

SelectItem selectItem(Tokens& in) {
    SelectItem item{expression(in)};
    if (in.at("AS (")) {
        in.take();
        item.aliases = parenthesizedList(in, columnName);
    } else if (Name alias = optionalAlias(in); !alias.empty()) {
        item.aliases = {std::move(alias)};
    }
    return item;
}

SelectItem scriptArgument(Tokens& in) { return {expression(in)}; }

Transform transform(Tokens& in, uint32_t begin) {
    Transform transform{.toScript = rowFormat(in)};
    in.refuse("RECORDWRITER", "RECORDWRITER is not supported: a script reads lines of text.");
    in.expect("USING");
    transform.command = in.string("a command");
    if (in.accept("AS"))
        transform.columns = in.at("(") ? parenthesizedList(in, looseColumn) : commaList(in, looseColumn);
    transform.fromScript = rowFormat(in);
    in.refuse("RECORDREADER", "RECORDREADER is not supported: a script writes lines of text.");
    transform.span = in.since(begin);
    return transform;
}

void selectList(Tokens& in, Select& select) {
    const uint32_t begin = in.offset();
    if (in.acceptAny({"MAP", "REDUCE"})) {
        select.items = commaList(in, scriptArgument);
        select.transform = transform(in, begin);
        return;
    }
    in.expect("SELECT");
    select.hints = hintsIn(in.hint());
    if (in.at("TRANSFORM (")) {
        in.take();
        select.items = parenthesizedList(in, scriptArgument);
        select.transform = transform(in, begin);
        return;
    }
    select.distinct = !in.accept("ALL") && in.accept("DISTINCT");
    select.items = commaList(in, selectItem);
}

Expressions groupingSet(Tokens& in) {
    if (in.accept("( )"))
        return {};
    if (in.at("(") && in.atAny({",", ")"}, in.afterParentheses(0)))
        return parenthesizedList(in, expression);
    return {expression(in)};
}

std::optional<GroupBy> groupBy(Tokens& in) {
    using enum GroupBy::Kind;
    const uint32_t begin = in.offset();
    if (!in.accept("GROUP"))
        return std::nullopt;
    in.expect("BY");
    GroupBy group;
    if (in.atAny({"ROLLUP (", "CUBE ("})) {
        group.kind = equalsIgnoringCase(in.take().text, "CUBE") ? Cube : Rollup;
        group.keys = parenthesizedList(in, expression);
    } else {
        if (!in.at("GROUPING SETS") && !in.accept("( )"))
            group.keys = keyList(in);
        if (in.accept("WITH ROLLUP")) {
            group.kind = Rollup;
        } else if (in.accept("WITH CUBE")) {
            group.kind = Cube;
        } else if (in.accept("GROUPING SETS")) {
            group.kind = Sets;
            group.sets = parenthesizedList(in, groupingSet);
        }
    }
    group.span = in.since(begin);
    return group;
}

NamedWindow namedWindow(Tokens& in) {
    Name name = in.name("a window's name");
    in.expect("AS");
    return {std::move(name), windowSpec(in)};
}

ExpressionPtr conditionAfter(Tokens& in, std::string_view keyword) {
    return in.accept(keyword) ? expression(in) : nullptr;
}

} // namespace

void attachFrom(Select& select, FromClause from) {
    auto& views = from.joins.empty() ? from.first.lateralViews : from.joins.back().lateralViews;
    views.insert(views.end(), select.lateralViews.begin(), select.lateralViews.end());
    select.lateralViews.clear();
    select.from = std::move(from);
}

Select select(Tokens& in, bool fromCameFirst) {
    Select select;
    selectList(in, select);
    if (fromCameFirst)
        select.lateralViews = lateralViews(in);
    else if (in.accept("FROM"))
        select.from = fromClause(in);
    select.where = conditionAfter(in, "WHERE");
    select.groupBy = groupBy(in);
    select.having = conditionAfter(in, "HAVING");
    if (in.accept("WINDOW"))
        select.windows = commaList(in, namedWindow);
    select.qualify = conditionAfter(in, "QUALIFY");
    return select;
}

} // namespace skep::sql::grammar
