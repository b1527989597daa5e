#include "planner/bind/from.h"
#include "planner/bind/queries.h"
#include "planner/bind/syntax.h"
#include "planner/bind/table_definition.h"
#include "planner/bind/tables.h"
#include "planner/bind/values.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>

// INSERT and CREATE TABLE ... AS SELECT.

namespace skep {
namespace {

using namespace binding;

template <class Columns>
std::vector<std::string> namesOf(const Columns& columns) {
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const auto& column : columns)
        names.push_back(column.name);
    return names;
}

void checkPartitionTerms(const Table& table, const sql::PartitionSpec& spec) {
    const std::vector<std::string> known = namesOf(table.partitionColumns);
    if (known.empty())
        throw semanticError(fmt::format("Table {} has no partitions.", table.name), spec.span);
    std::set<std::string> seen;
    for (const sql::PartitionTerm& term : spec.terms) {
        const std::string& name = term.column.text;
        if (std::ranges::count(known, name) == 0)
            throw semanticError(fmt::format("Table {} is not partitioned by '{}'.{}", table.name, name,
                                            didYouMean(name, known)),
                                term.column.span);
        if (!seen.insert(name).second)
            throw semanticError(fmt::format("PARTITION names '{}' twice.", name), term.span);
    }
    for (const std::string& name : known)
        if (!seen.contains(name))
            throw semanticError(fmt::format("PARTITION leaves out '{}'. Give it a value, or name it alone to "
                                            "take its values from the query.",
                                            name),
                                spec.span);
}

/// The values of the leading partition columns. Without a PARTITION clause, all columns are dynamic.
std::vector<std::string> staticValues(const Table& table, const sql::PartitionSpec& spec) {
    if (spec.empty())
        return {};
    checkPartitionTerms(table, spec);
    std::vector<std::string> values;
    for (size_t i = 0; i < table.partitionColumns.size(); ++i) {
        const auto term = std::ranges::find_if(spec.terms, [&](const sql::PartitionTerm& each) {
            return each.column.text == table.partitionColumns[i].name;
        });
        if (term->value && values.size() < i)
            throw semanticError(fmt::format("'{}' has a value, so '{}' before it needs one too.",
                                            term->column.text, table.partitionColumns[values.size()].name),
                                term->span);
        if (term->value)
            values.push_back(*term->value);
    }
    return values;
}

void checkDynamicPartitions(const Settings& settings, const sql::TableTarget& syntax, bool anyStatic) {
    const Span span = syntax.partition.empty() ? syntax.table.span : syntax.partition.span;
    if (!settings.flag("hive.exec.dynamic.partition"))
        throw semanticError("Dynamic partitions are turned off. Give each partition column a value, or SET "
                            "hive.exec.dynamic.partition=true.",
                            span);
    if (!anyStatic && settings.text("hive.exec.dynamic.partition.mode") == "strict")
        throw semanticError("In strict mode the first partition column needs a value, as in PARTITION "
                            "(ds='2013-07-21'). To take all of them from the query, SET "
                            "hive.exec.dynamic.partition.mode=nonstrict.",
                            span);
    if (syntax.ifNotExists)
        throw semanticError("IF NOT EXISTS needs a value for each partition column.", span);
}

WriteTarget tableTarget(const Binding& binding, const sql::TableTarget& syntax) {
    WriteTarget target;
    target.table = findTable(binding, syntax.table);
    const Table& table = *target.table;
    if (table.kind == Table::Kind::View || table.kind == Table::Kind::Index)
        throw semanticError(fmt::format("{} is {}, and only tables can be written.", table.name,
                                        table.kind == Table::Kind::View ? "a view" : "an index"),
                            syntax.table.span);
    target.overwrite = syntax.overwrite;
    target.ifNotExists = syntax.ifNotExists;
    target.staticPartition = staticValues(table, syntax.partition);
    if (target.staticPartition.size() < table.partitionColumns.size())
        checkDynamicPartitions(binding.context.settings, syntax, !target.staticPartition.empty());
    return target;
}

/// The columns of the rows that go to a target: its data columns, then the dynamic partition columns.
Schema rowColumns(const WriteTarget& target) {
    Schema columns = target.table->schema();
    const auto& partitionColumns = target.table->partitionColumns;
    for (size_t i = target.staticPartition.size(); i < partitionColumns.size(); ++i)
        columns.push_back({partitionColumns[i].name, partitionColumns[i].type});
    return columns;
}

/// Those of them that the query supplies, in its order.
Schema suppliedColumns(const WriteTarget& target, const sql::Names& listed) {
    Schema all = rowColumns(target);
    if (listed.empty())
        return all;
    Schema supplied;
    std::set<std::string> seen;
    for (const sql::Name& name : listed) {
        const auto column = std::ranges::find(all, name.text, &Field::name);
        if (column == all.end())
            throw semanticError(fmt::format("Table {} has no column '{}' to fill.{}", target.table->name,
                                            name.text, didYouMean(name.text, namesOf(all))),
                                name.span);
        if (!seen.insert(name.text).second)
            throw semanticError(fmt::format("Column '{}' is listed twice.", name.text), name.span);
        supplied.push_back(*column);
    }
    for (size_t i = target.table->columns.size(); i < all.size(); ++i)
        if (!seen.contains(all[i].name))
            throw semanticError(
                fmt::format("The column list needs the dynamic partition column '{}'.", all[i].name),
                {listed.front().span.begin, listed.back().span.end});
    return supplied;
}

/// Puts the supplied columns into the target's order and types, with NULL for the others.
NodePtr write(Binding& binding, NodePtr rows, const Schema& supplied, WriteTarget target, Span span) {
    const Schema columns = rowColumns(target);
    if (rows->outputs.size() != supplied.size())
        throw semanticError(fmt::format("The INSERT into {} needs {} column{}{}, but the query has {}.",
                                        target.table->name, supplied.size(), supplied.size() == 1 ? "" : "s",
                                        columns.size() > target.table->columns.size()
                                            ? ", counting those of its dynamic partitions"
                                            : "",
                                        rows->outputs.size()),
                            span);
    std::map<std::string, ExprPtr> values;
    for (size_t i = 0; i < supplied.size(); ++i)
        values[supplied[i].name] = convertForWrite(columnRef(rows->outputs[i]), supplied[i], span);
    if (supplied != columns ||
        !std::ranges::equal(rows->outputs, columns, {}, &Attribute::type, &Field::type)) {
        Exprs exprs;
        for (const Field& column : columns)
            exprs.push_back(values.contains(column.name) ? values[column.name] : null(column.type));
        rows = project(binding, std::move(rows), std::move(exprs), span, namesOf(columns));
    }
    return extend(std::move(rows), logical::Output{std::move(target)}, span);
}

NodePtr writeTable(Binding& binding, const sql::InsertBranch& branch, Environment environment,
                   const SharedFrom* shared) {
    const auto& syntax = std::get<sql::TableTarget>(branch.target);
    WriteTarget target = tableTarget(binding, syntax);
    const Schema supplied = suppliedColumns(target, syntax.columns);
    const sql::Query& query = *branch.query;
    const auto* values = std::get_if<sql::Values>(&query.body);
    const bool bare = values && !query.limit && query.orderBy.empty();
    NodePtr rows = bare ? bindValues(binding, *values, &supplied, query.span)
                        : bindQuery(binding, query, environment, shared).rows;
    return write(binding, std::move(rows), supplied, std::move(target), branch.span);
}

NodePtr writeDirectory(Binding& binding, const sql::InsertBranch& branch, Environment environment,
                       const SharedFrom* shared) {
    NodePtr rows = bindQuery(binding, *branch.query, environment, shared).rows;
    Schema columns;
    for (const Attribute& column : rows->outputs)
        columns.push_back({fmt::format("_col{}", columns.size()),
                           column.type == TypeKind::Void ? TypeKind::String : column.type});
    WriteTarget target;
    target.kind = WriteTarget::Kind::Directory;
    target.local = std::get<sql::DirectoryTarget>(branch.target).local;
    target.table =
        std::make_shared<Table>(defineDirectory(std::get<sql::DirectoryTarget>(branch.target), columns));
    target.overwrite = true;
    return write(binding, std::move(rows), columns, std::move(target), branch.span);
}

Schema newTableColumns(const Attributes& outputs, Span span) {
    Schema columns;
    std::set<std::string> seen;
    for (const Attribute& column : outputs) {
        if (!seen.insert(column.name).second)
            throw semanticError(
                fmt::format("The query has two columns called '{}'. Give one an alias.", column.name), span);
        if (column.type == TypeKind::Void)
            throw semanticError(
                fmt::format("Column '{}' is a bare NULL, which has no type. Write CAST(NULL AS STRING), say.",
                            column.name),
                span);
        columns.push_back({column.name, column.type});
    }
    return columns;
}

/// Whether two writes may reach the same folder.
bool overlap(const WriteTarget& a, const WriteTarget& b) {
    const auto [x, y] = std::ranges::mismatch(a.staticPartition, b.staticPartition);
    return a.table->location == b.table->location && a.table->name == b.table->name &&
           (x == a.staticPartition.end() || y == b.staticPartition.end());
}

} // namespace

logical::Statement bindInsert(const sql::Insert& insert, const BindContext& context) {
    Binding binding(context);
    WithClause with(insert.with, {});
    const Environment environment{&with};
    Block from(binding, environment);
    std::optional<SharedFrom> shared;
    if (insert.from) {
        const auto* first = std::get_if<sql::Select>(&insert.branches.front().query->body);
        bindFrom(from, *insert.from, first ? first->hints : std::vector<sql::Hint>{});
        shared = {from.rows->outputs, from.scope};
    }
    std::vector<NodePtr> roots;
    for (const sql::InsertBranch& branch : insert.branches) {
        const auto bindBranch =
            std::holds_alternative<sql::TableTarget>(branch.target) ? writeTable : writeDirectory;
        NodePtr root = bindBranch(binding, branch, environment, shared ? &*shared : nullptr);
        for (const NodePtr& earlier : roots)
            if (overlap(*earlier->as<logical::Output>()->write, *root->as<logical::Output>()->write))
                throw semanticError("An earlier INSERT of this statement writes the same table, partition or "
                                    "directory. Join their queries with UNION ALL.",
                                    branch.span);
        roots.push_back(std::move(root));
    }
    return binding.finish(std::move(roots), std::move(from.rows));
}

std::optional<logical::Statement> bindCreateAs(const sql::CreateTable& create, const BindContext& context) {
    Binding binding(context);
    const std::string& database = create.name.database(binding.database);
    const TablePtr existing = context.catalog.findTable(database, create.name.table());
    if (existing && (existing->temporary || !create.temporary)) {
        if (create.ifNotExists)
            return std::nullopt;
        throw semanticError(fmt::format("{}.{} exists already.", database, existing->name), create.name.span);
    }
    NodePtr rows = bindQuery(binding, *create.query, {}).rows;
    const Schema selected = newTableColumns(rows->outputs, create.query->span);
    WriteTarget target;
    target.kind = WriteTarget::Kind::NewTable;
    target.table = std::make_shared<Table>(defineTable(create, binding.database, context.settings, selected));
    std::vector<NodePtr> roots;
    roots.push_back(write(binding, std::move(rows), selected, std::move(target), create.name.span));
    return binding.finish(std::move(roots));
}

} // namespace skep
