#include "sql/grammar/grammar.h"

#include <array>
#include <charconv>

namespace skep::sql::grammar {
namespace {

using Kind = Token::Kind;

/// Whether a word that is not reserved starts a clause here, and so is no alias.
bool atClause(const Tokens& in) {
    if (in.atAny({"SORT BY", "CLUSTER BY", "DISTRIBUTE BY", "TABLESAMPLE (", "ROW FORMAT", "SEMI JOIN",
                  "ANTI JOIN", "RECORDWRITER"}))
        return true;
    if (in.key() == "MAP" || in.key() == "REDUCE") // FROM t MAP a, b USING ...
        return in.atName(1) || in.atAny({"(", "*"}, 1);
    if (in.key() == "NATURAL")
        return in.atAny({"JOIN", "LEFT", "RIGHT", "FULL", "INNER"}, 1);
    return in.atAny({"LIMIT", "WINDOW", "QUALIFY", "EXCEPT", "MINUS"}) && !in.atAny({",", ")", "FROM"}, 1);
}

/// `100M`, which the lexer takes for a name.
double byteSize(Tokens& in) {
    const std::string_view text = in.key();
    uint64_t amount = 0;
    const auto [unit, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
    const size_t power =
        unit + 1 == text.data() + text.size() ? std::string_view("BKMG").find(*unit) : std::string_view::npos;
    if (error != std::errc() || power == std::string_view::npos)
        in.fail("BUCKET, a number of ROWS, a PERCENT or a size such as 100M");
    in.take();
    return static_cast<double>(amount) * (1 << 10 * power);
}

std::optional<TableSample> tableSample(Tokens& in) {
    const uint32_t begin = in.offset();
    if (!in.accept("TABLESAMPLE ("))
        return std::nullopt;
    TableSample sample;
    if (in.accept("BUCKET")) {
        sample.bucket = in.integer("a bucket's number");
        in.expect("OUT OF");
        sample.buckets = in.integer("a number of buckets");
        if (in.accept("ON"))
            sample.on = commaList(in, expression);
    } else if (in.at("ROWS", 1)) {
        sample = {.kind = TableSample::Kind::Rows,
                  .amount = static_cast<double>(in.integer("a number of rows"))};
        in.take();
    } else if (in.at(Kind::Number)) {
        const std::string_view number = in.take().text;
        std::from_chars(number.data(), number.data() + number.size(), sample.amount);
        sample.kind = TableSample::Kind::Percent;
        if (!in.accept("PERCENT"))
            in.fail("PERCENT or ROWS");
    } else {
        sample = {.kind = TableSample::Kind::Bytes, .amount = byteSize(in)};
    }
    in.expect(")");
    sample.span = in.since(begin);
    return sample;
}

NamedTable namedTable(Tokens& in) {
    NamedTable table{tableName(in)};
    if (in.accept(".")) {
        table.name.parts.push_back(in.anyWord("a table's name or a path"));
        table.name.span = in.since(table.name.span.begin);
    }
    if (in.at("(") && in.at(Kind::String, 1))
        in.refuse("(", "Properties after a table in FROM are not supported. Set them with ALTER TABLE.");
    table.sample = tableSample(in);
    return table;
}

LateralView lateralView(Tokens& in) {
    const uint32_t begin = in.offset();
    in.expect("LATERAL VIEW");
    LateralView view{in.accept("OUTER"), functionCall(in)};
    if (in.atName() && !atClause(in))
        view.alias = in.name("an alias");
    if (in.accept("AS"))
        view.columns = commaList(in, columnName);
    view.span = in.since(begin);
    in.deepen();
    return view;
}

TableReference tableReference(Tokens& in) {
    const Tokens::Level level(in);
    const uint32_t begin = in.offset();
    TableReference table;
    in.refuse("UNIQUEJOIN", "UNIQUEJOIN is not supported. Use FULL OUTER JOIN.");
    if (in.at("TABLE ( VALUES"))
        in.take();
    if (atSubquery(in)) {
        table.source = subquery(in);
    } else if (in.accept("(")) {
        table.source = std::make_shared<const FromClause>(fromClause(in));
        in.expect(")");
    } else {
        table.source = namedTable(in);
    }
    table.alias = optionalAlias(in);
    if (!table.alias.empty() && in.at("(") && in.atName(1))
        table.columns = parenthesizedList(in, columnName);
    table.span = in.since(begin);
    table.lateralViews = lateralViews(in);
    return table;
}

std::optional<Join::Kind> joinKind(Tokens& in) {
    using enum Join::Kind;
    constexpr std::array<std::pair<std::string_view, Join::Kind>, 12> starts{{
        {"INNER", Inner},
        {"CROSS", Cross},
        {"LEFT SEMI", LeftSemi},
        {"LEFT ANTI", LeftAnti},
        {"LEFT OUTER", LeftOuter},
        {"LEFT", LeftOuter},
        {"RIGHT OUTER", RightOuter},
        {"RIGHT", RightOuter},
        {"FULL OUTER", FullOuter},
        {"FULL", FullOuter},
        {"SEMI", LeftSemi},
        {"ANTI", LeftAnti},
    }};
    in.refuse("NATURAL", "NATURAL JOIN is not part of HiveQL. Name the columns with USING.");
    if (in.accept(","))
        return Cross;
    if (in.accept("JOIN"))
        return Inner;
    for (const auto& [phrase, kind] : starts) {
        if (in.accept(phrase)) {
            in.expect("JOIN");
            return kind;
        }
    }
    return std::nullopt;
}

} // namespace

Name optionalAlias(Tokens& in) {
    return in.accept("AS") || (in.atName() && !atClause(in)) ? in.name("an alias") : Name();
}

std::vector<LateralView> lateralViews(Tokens& in) {
    std::vector<LateralView> views;
    while (in.at("LATERAL"))
        views.push_back(lateralView(in));
    return views;
}

FromClause fromClause(Tokens& in) {
    FromClause from{tableReference(in)};
    for (uint32_t begin = in.offset(); const auto kind = joinKind(in); begin = in.offset()) {
        Join join{*kind, tableReference(in)};
        if (in.accept("ON"))
            join.on = expression(in);
        else if (in.accept("USING"))
            join.usingColumns = parenthesizedList(in, columnName);
        join.span = in.since(begin);
        join.lateralViews = lateralViews(in);
        from.joins.push_back(std::move(join));
        in.deepen();
    }
    return from;
}

} // namespace skep::sql::grammar
