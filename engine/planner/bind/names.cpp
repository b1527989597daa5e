#include "planner/bind/names.h"

#include "planner/bind/syntax.h"
#include "types/spelling.h"

#include <fmt/core.h>

namespace skep::binding {
namespace {

ExprPtr placed(const ExprPtr& expr, Span span) {
    auto copy = std::make_shared<Expr>(*expr);
    copy->span = span;
    return copy;
}

/// The near name, or failing that the first few of them all.
std::string suggestion(const std::string& name, const std::vector<std::string>& known,
                       std::string_view what) {
    constexpr size_t shown = 12;
    if (std::string near = didYouMean(name, known); !near.empty() || known.empty())
        return near;
    std::string list;
    for (size_t i = 0; i < std::min(known.size(), shown); ++i)
        list += (i > 0 ? ", " : "") + known[i];
    return fmt::format(" The {} are {}{}", what, list, known.size() > shown ? "..." : ".");
}

} // namespace

ExprPtr findColumn(const Block& block, const std::string& table, const std::string& name, Span span) {
    const Span place = block.binding.place(span);
    for (const Block* owner = &block; owner; owner = owner->environment.outer) {
        if (const NamedValue* column = owner->scope.find(table, name, place)) {
            if (block.binding.spellings)
                spellColumns(block.binding, span, {*column});
            const ExprPtr value = placed(column->value, place);
            return owner == &block ? value : overGroups(*owner, value);
        }
        if (owner->scope.tables().contains(table))
            break;
    }
    return nullptr;
}

bool isTable(const Block& block, const std::string& name) {
    return block.scope.tables().contains(name) ||
           (block.environment.outer && isTable(*block.environment.outer, name));
}

Error unknownColumn(const Block& block, const std::string& table, const std::string& name,
                    std::string_view clause, Span span) {
    if (table.empty() && block.select && findAlias(*block.select, name))
        return semanticError(fmt::format("'{}' is an alias of the select list, which {} cannot use. Repeat "
                                         "its expression, or select from a subquery.",
                                         name, clause),
                             span);
    const Block* owner = &block;
    while (!table.empty() && !owner->scope.tables().contains(table))
        owner = owner->environment.outer;
    std::vector<std::string> known = owner->scope.names(table);
    std::erase_if(known, [](const std::string& column) { return column.find("__") != std::string::npos; });
    return semanticError(fmt::format("There is no column '{}'{}.{}", name,
                                     table.empty() ? "" : " in " + table, suggestion(name, known, "columns")),
                         span);
}

Error unknownTable(const Block& block, const std::string& name, Span span) {
    if (block.scope.filteringTables.contains(name))
        return semanticError(fmt::format("'{}' is the right side of a SEMI or ANTI JOIN, so only its ON "
                                         "clause can use it.",
                                         name),
                             span);
    std::vector<std::string> known;
    for (const Block* owner = &block; owner; owner = owner->environment.outer)
        known.insert(known.end(), owner->scope.tables().begin(), owner->scope.tables().end());
    return semanticError(
        fmt::format("There is no table or alias '{}' here.{}", name, suggestion(name, known, "tables")),
        span);
}

std::vector<NamedValue> expandStar(const Block& block, const sql::Star& star, Span span) {
    const std::string table = star.qualifier.empty() ? "" : star.qualifier.back().text;
    if (!table.empty() && !block.scope.tables().contains(table))
        throw unknownTable(block, table, block.binding.place(span));
    std::vector<NamedValue> columns = block.scope.star(table);
    if (columns.empty())
        throw semanticError("'*' needs a FROM clause.", block.binding.place(span));
    for (NamedValue& column : columns)
        column.value = placed(column.value, block.binding.place(span));
    block.binding.spend(columns.size(), span);
    spellColumns(block.binding, span, columns);
    return columns;
}

void spellColumns(Binding& binding, Span span, const std::vector<NamedValue>& columns) {
    std::vector<std::pair<std::string, std::string>> names;
    names.reserve(columns.size());
    for (const NamedValue& column : columns)
        names.emplace_back(column.table, column.name);
    binding.spell(span, names);
}

ExprPtr overGroups(const Block& block, const ExprPtr& expr) {
    if (!block.grouping)
        return expr;
    const Grouping& grouping = *block.grouping;
    return replaceExprs(expr, [&](const ExprPtr& part) -> ExprPtr {
        // As in Hive, a constant keeps its value even in a grouping set that leaves out an equal key.
        if (part->kind == Expr::Kind::Literal)
            return nullptr;
        if (auto key = grouping.keys.find(*part))
            return placed(grouping.keyColumns[*key], part->span);
        if (part->kind == Expr::Kind::Column && grouping.ungrouped.contains(part->column))
            throw semanticError(fmt::format("Column '{0}' is not in GROUP BY. Add it there, or use an "
                                            "aggregate such as max({0}).",
                                            grouping.ungrouped.at(part->column)),
                                part->span);
        return nullptr;
    });
}

} // namespace skep::binding
