#include "sql/grammar/grammar.h"
#include "types/decimal.h"
#include "types/spelling.h"

#include <array>

namespace skep::sql::grammar {
namespace {

using Kind = Token::Kind;

std::pair<std::string, std::string> property(Tokens& in) {
    std::string key = in.string("a property's name").value;
    in.expect("=");
    return {std::move(key), in.string("a property's value").value};
}

PartitionTerm partitionTerm(Tokens& in) {
    PartitionTerm term{columnName(in)};
    if (in.acceptAny({"=", "=="}))
        term.value = constantText(in);
    term.span = in.since(term.column.span.begin);
    return term;
}

PartitionTerm partitionComparison(Tokens& in) {
    PartitionTerm term{columnName(in)};
    if (!in.atAny({"=", "==", "<>", "!=", "<", "<=", ">", ">="}))
        in.fail("a comparison");
    const std::string_view symbol = in.take().text;
    term.comparison = symbol == "==" ? "=" : symbol == "!=" ? "<>" : symbol;
    term.value = constantText(in);
    term.span = in.since(term.column.span.begin);
    return term;
}

PartitionSpec partitionOf(Tokens& in, PartitionTerm (*term)(Tokens&)) {
    const uint32_t begin = in.offset();
    if (!in.accept("PARTITION"))
        return {};
    std::vector<PartitionTerm> terms = parenthesizedList(in, term);
    return {std::move(terms), in.since(begin)};
}

PropertyList delimiters(Tokens& in) {
    struct Clause {
        std::string_view keyword;
        std::string_view rest;
        std::string_view property;
    };
    constexpr std::array clauses{
        Clause{"FIELDS", "TERMINATED BY", "field.delim"},
        Clause{"ESCAPED", "BY", "escape.delim"},
        Clause{"COLLECTION", "ITEMS TERMINATED BY", "colelction.delim"}, // Hive's own spelling
        Clause{"MAP", "KEYS TERMINATED BY", "mapkey.delim"},
        Clause{"LINES", "TERMINATED BY", "line.delim"},
        Clause{"NULL", "DEFINED AS", "serialization.null.format"},
    };
    PropertyList properties;
    for (const Clause& clause : clauses) {
        if (!in.accept(clause.keyword))
            continue;
        in.expect(clause.rest);
        const std::string value = in.string("a delimiter").value;
        properties.emplace_back(clause.property, value);
        if (clause.keyword == "FIELDS")
            properties.emplace_back("serialization.format", value);
    }
    return properties;
}

} // namespace

Name columnName(Tokens& in) { return in.name("a column's name"); }

TableName tableName(Tokens& in) {
    if (!in.atName())
        in.fail("a table's name");
    TableName table{{in.name("a table's name")}};
    if (in.accept("."))
        table.parts.push_back(in.anyWord("a table's name"));
    table.span = in.since(table.parts.front().span.begin);

    // SHOW CREATE TABLE on a cluster prints `database.table` in one pair of backticks.
    const Name whole = table.parts.front();
    if (const size_t dot = whole.text.find('.'); table.parts.size() == 1 && dot != std::string::npos)
        table.parts = {{whole.text.substr(0, dot), whole.written.substr(0, dot), whole.span, true},
                       {whole.text.substr(dot + 1), whole.written.substr(dot + 1), whole.span, true}};
    return table;
}

std::optional<std::string> comment(Tokens& in) {
    if (!in.accept("COMMENT"))
        return std::nullopt;
    return in.string("a comment").value;
}

ColumnDefinition looseColumn(Tokens& in) {
    ColumnDefinition column{columnName(in)};
    if (isTypeName(in.key()) || (in.at(Kind::Word) && !isKeyword(in.key())))
        column.type = dataType(in);
    column.comment = comment(in);
    return column;
}

std::string constantText(Tokens& in) {
    if (in.at(Kind::String, 1))
        in.acceptAny({"DATE", "TIMESTAMP"});
    if (in.at(Kind::String))
        return in.string("a value").value;
    if (in.atAny({"TRUE", "FALSE"}))
        return lowerCase(in.take().text);
    const std::string sign = in.accept("-") ? "-" : "";
    if (!in.at(Kind::Number))
        in.fail("a number or a string in quotes");
    const std::string digits = numberLiteral(in)->as<Literal>()->text;
    const std::optional<Decimal> number = parseDecimal(digits);
    std::string text = sign + (number ? "" : digits);
    if (number) // so `month=07` is the partition 7, even of a STRING column
        appendDecimal(text, *number);
    return text;
}

PropertyList propertyList(Tokens& in) { return parenthesizedList(in, property); }

PropertyList propertiesAfter(Tokens& in, std::string_view phrase) {
    return in.accept(phrase) ? propertyList(in) : PropertyList();
}

std::optional<Text> location(Tokens& in) {
    if (!in.accept("LOCATION"))
        return std::nullopt;
    return in.string("a path");
}

PartitionSpec partitionSpec(Tokens& in) { return partitionOf(in, partitionTerm); }

PartitionSpec partitionFilter(Tokens& in) { return partitionOf(in, partitionComparison); }

std::optional<RowFormat> rowFormat(Tokens& in) {
    const uint32_t begin = in.offset();
    if (!in.accept("ROW"))
        return std::nullopt;
    in.expect("FORMAT");
    RowFormat format;
    if (in.accept("DELIMITED")) {
        format.properties = delimiters(in);
    } else if (in.accept("SERDE")) {
        format.serde = in.string("a SerDe's class").value;
        format.properties = propertiesAfter(in, "WITH SERDEPROPERTIES");
    } else {
        in.fail("DELIMITED or SERDE");
    }
    format.span = in.since(begin);
    return format;
}

FileFormat fileFormat(Tokens& in) {
    const uint32_t begin = in.offset();
    FileFormat format;
    if (in.accept("INPUTFORMAT")) {
        format.inputFormat = in.string("a class").value;
        in.expect("OUTPUTFORMAT");
        format.outputFormat = in.string("a class").value;
    } else {
        format.name = in.name("a file format");
    }
    format.span = in.since(begin);
    return format;
}

std::optional<FileFormat> storedAs(Tokens& in) {
    in.refuse("STORED BY",
              "Storage handlers (STORED BY) are not supported. Use STORED AS with a file format.");
    if (!in.accept("STORED"))
        return std::nullopt;
    in.expect("AS");
    return fileFormat(in);
}

} // namespace skep::sql::grammar
