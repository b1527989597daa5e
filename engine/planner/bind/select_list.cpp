#include "planner/bind/select_list.h"

#include "expr/evaluator.h"
#include "planner/bind/expressions.h"
#include "planner/bind/names.h"
#include "planner/bind/table_definition.h"

#include <fmt/core.h>

namespace skep::binding {
namespace {

const Clause selectClause{"the select list"};

/// With hive.support.quoted.identifiers=none, a name in backticks may be a pattern for columns.
bool isPattern(const Block& block, const sql::Name& name) {
    return name.quoted && block.binding.context.settings.text("hive.support.quoted.identifiers") == "none" &&
           name.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos;
}

std::vector<NamedValue> expandPattern(Block& block, const std::string& table, const sql::Name& pattern,
                                      Span span) {
    const ExprPtr whole = text(fmt::format("(?i)^(?:{})$", pattern.written));
    std::vector<NamedValue> columns = block.scope.star(table);
    std::erase_if(columns, [&](const NamedValue& column) {
        return evaluateConstant(block.binding.call("rlike", {text(column.name), whole}, span)) !=
               Value{int64_t{1}};
    });
    if (columns.empty())
        throw semanticError(fmt::format("No column matches the pattern `{}`.", pattern.written), span);
    spellColumns(block.binding, span, columns);
    return columns;
}

/// The name that an item has without an alias, and its table if it is written as `t.name`.
std::pair<std::string, const sql::Name*> writtenName(const Block& block, const sql::Expression& syntax) {
    if (const auto* identifier = syntax.as<sql::Identifier>())
        return {"", &identifier->name};
    const auto* member = syntax.as<sql::Member>();
    if (!member)
        return {};
    const auto* object = member->object->as<sql::Identifier>();
    const bool qualified = object && block.scope.tables().contains(object->name.text);
    return {qualified ? object->name.text : "", &member->name};
}

std::vector<NamedValue> bindItem(Block& block, const sql::SelectItem& item, size_t position) {
    const sql::Expression& syntax = *item.expression;
    const auto [table, name] = writtenName(block, syntax);
    const auto* star = syntax.as<sql::Star>();
    if (star || (name && isPattern(block, *name))) {
        if (!item.aliases.empty())
            throw semanticError("This stands for several columns, so it takes no alias.", syntax.span);
        auto columns =
            star ? expandStar(block, *star, syntax.span) : expandPattern(block, table, *name, syntax.span);
        for (NamedValue& column : columns)
            column.value = overGroups(block, column.value);
        return columns;
    }
    ExprPtr value = bindExpression(block, syntax, selectClause);
    if (item.aliases.size() > 1)
        throw semanticError("Only a table function such as explode() takes several aliases.", syntax.span);
    if (!item.aliases.empty())
        return {{"", item.aliases.front().text, std::move(value)}};
    return {{table, name ? name->text : fmt::format("_c{}", position), std::move(value)}};
}

/// Tab-separated text, unless a ROW FORMAT says otherwise.
StorageFormat scriptFormat(const std::optional<sql::RowFormat>& rowFormat, std::string serde) {
    StorageFormat format;
    if (rowFormat)
        applyRowFormat(format, *rowFormat);
    else if (!serde.empty())
        format.serde = std::move(serde);
    if (!rowFormat)
        format.properties["field.delim"] = "\t";
    return format;
}

NodePtr bindTransform(Block& block, const sql::Transform& transform) {
    Script script;
    script.command = transform.command.value;
    for (NamedValue& column : bindSelectList(block))
        script.arguments.push_back(std::move(column.value));
    script.toScript = scriptFormat(transform.toScript, "org.apache.hadoop.hive.serde2.DelimitedJSONSerDe");
    script.fromScript = scriptFormat(transform.fromScript, "");
    script.files = block.binding.context.files;

    Attributes outputs;
    for (const sql::ColumnDefinition& column : transform.columns)
        outputs.push_back(block.binding.newColumn(column.name.text, column.type.value_or(TypeKind::String)));
    if (outputs.empty()) {
        for (const char* name : {"key", "value"})
            outputs.push_back(block.binding.newColumn(name, TypeKind::String));
        script.fromScript.properties["serialization.last.column.takes.rest"] = "true";
    }
    return makeNode(std::move(script), std::move(block.rows), std::move(outputs), transform.span);
}

} // namespace

std::vector<NamedValue> bindSelectList(Block& block) {
    std::vector<NamedValue> columns;
    const auto& items = block.select->items;
    for (size_t position = 0; position < items.size(); ++position)
        for (NamedValue& column : bindItem(block, items[position], position))
            columns.push_back(std::move(column));
    return columns;
}

bool makesRows(const Block& block) {
    const sql::Select& select = *block.select;
    return select.transform ||
           (select.items.size() == 1 &&
            isCallOf(block.binding, *select.items.front().expression, FunctionKind::Table));
}

NodePtr bindRowMaker(Block& block) {
    const sql::Select& select = *block.select;
    const Span span = select.transform ? select.transform->span : select.items.front().expression->span;
    if (select.distinct)
        throw semanticError(
            "DISTINCT does not go with TRANSFORM or a table function. Select it from a subquery.", span);
    if (select.transform)
        return bindTransform(block, *select.transform);
    if (select.groupBy)
        throw semanticError(
            "A table function in the select list does not go with GROUP BY. Group in a subquery.", span);
    auto [call, columns] =
        bindGenerator(block, *select.items.front().expression, select.items.front().aliases);
    return makeNode(Generate{std::move(call)}, std::move(block.rows), std::move(columns), span);
}

std::pair<GeneratorCall, Attributes> bindGenerator(Block& block, const sql::Expression& call,
                                                   const sql::Names& names) {
    Binding& binding = block.binding;
    const sql::Call& syntax = *call.as<sql::Call>();
    GeneratorCall generator =
        generatorCall(syntax.name, bindArguments(block, syntax, {"the argument of a table function"}),
                      binding.context.functions, binding.place(call.span));
    const size_t count = generator.columns.size();
    if (!names.empty() && names.size() != count)
        throw semanticError(fmt::format("{}() makes {} column{} here, but AS names {}.", syntax.name, count,
                                        count == 1 ? "" : "s", names.size()),
                            {names.front().span.begin, names.back().span.end});
    Attributes columns;
    for (const Field& field : generator.columns)
        columns.push_back(
            binding.newColumn(names.empty() ? field.name : names[columns.size()].text, field.type));
    return {std::move(generator), std::move(columns)};
}

} // namespace skep::binding
