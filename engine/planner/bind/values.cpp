#include "planner/bind/values.h"

#include "expr/evaluator.h"
#include "planner/bind/expressions.h"
#include "planner/bind/literals.h"
#include "types/spelling.h"

#include <fmt/core.h>

namespace skep::binding {
namespace {

/// The text of a number without a suffix, with its sign.
std::optional<std::string> writtenNumber(const sql::Expression& cell) {
    const auto* call = cell.as<sql::Call>();
    const bool negative = call && call->name == "negative" && call->arguments.size() == 1;
    const auto* number = (negative ? *call->arguments.front() : cell).as<sql::Literal>();
    using Kind = sql::Literal::Kind;
    if (!number ||
        (number->kind != Kind::Integer && number->kind != Kind::Decimal && number->kind != Kind::Double))
        return std::nullopt;
    return negative ? "-" + number->text : number->text;
}

ExprPtr bindCell(Block& block, const sql::Expression& cell, const Field* target) {
    // Hive reads the numbers of an INSERT as text: 1.50 keeps its zero in a STRING, and 300 is no TINYINT.
    const bool readsText = target && (target->type.isText() || target->type.isNumeric());
    if (auto number = readsText ? writtenNumber(cell) : std::nullopt)
        if (!target->type.isIntegral() || number->find_first_of("eE") == std::string::npos)
            return literal(std::move(*number), TypeKind::String, cell.span);
    return constantOf(bindExpression(block, cell, {"VALUES"}));
}

DataType commonType(const Exprs& cells) {
    DataType type;
    for (const ExprPtr& cell : cells) {
        const auto common = unionType(type, cell->type);
        if (!common)
            throw semanticError(fmt::format("This value is {}, but those above it are {}.",
                                            upperCase(cell->type.name()), upperCase(type.name())),
                                cell->span);
        type = *common;
    }
    return type;
}

/// Converts the cells of each type together.
Column columnOf(const Exprs& cells, const Field& target) {
    std::map<std::string, std::vector<uint32_t>> rowsByType;
    for (uint32_t row = 0; row < cells.size(); ++row)
        rowsByType[cells[row]->type.name()].push_back(row);

    Column converted(target.type);
    std::vector<uint32_t> positions(cells.size());
    for (const auto& [name, rows] : rowsByType) {
        const Expr& first = *cells[rows.front()];
        Column written(first.type);
        for (uint32_t row : rows) {
            positions[row] = converted.size() + written.size();
            written.appendValue(cells[row]->value);
        }
        const Attribute input{0, target.name, first.type};
        Evaluator evaluator({convertForWrite(columnRef(input), target, first.span)}, {input});
        converted.append(evaluator.evaluate({{share(std::move(written))}, rows.size()})[0]);
    }
    Column column(target.type);
    column.append(converted, positions);
    return column;
}

} // namespace

NodePtr bindValues(Binding& binding, const sql::Values& values, const Schema* targets, Span span) {
    const size_t width = targets ? targets->size() : values.rows.front().size();
    Block block(binding, {});
    std::vector<Exprs> cells(width);
    for (const sql::Expressions& row : values.rows) {
        if (row.size() != width)
            throw semanticError(fmt::format("This row has {} value{}, but {} {}.", row.size(),
                                            row.size() == 1 ? "" : "s",
                                            targets ? "the INSERT needs" : "the first has", width),
                                {row.front()->span.begin, row.back()->span.end});
        for (size_t i = 0; i < width; ++i)
            cells[i].push_back(bindCell(block, *row[i], targets ? &(*targets)[i] : nullptr));
    }
    Batch rows{{}, values.rows.size()};
    Attributes outputs;
    for (size_t i = 0; i < width; ++i) {
        const Field field =
            targets ? (*targets)[i] : Field{fmt::format("col{}", i + 1), commonType(cells[i])};
        rows.columns.push_back(share(columnOf(cells[i], field)));
        outputs.push_back(binding.newColumn(field.name, field.type));
    }
    return makeNode(Values{std::move(rows)}, std::vector<NodePtr>{}, std::move(outputs), span);
}

ExprPtr convertForWrite(const ExprPtr& value, const Field& target, Span span) {
    try {
        return convert(value, target.type);
    } catch (const Error&) {
        throw semanticError(fmt::format("Column '{}' is {}, and cannot take a value of type {}.", target.name,
                                        upperCase(target.type.name()), upperCase(value->type.name())),
                            span);
    }
}

} // namespace skep::binding
