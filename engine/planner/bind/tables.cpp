#include "planner/bind/tables.h"

#include "catalog/folders/folder_table.h"
#include "planner/bind/drill.h"
#include "planner/bind/expressions.h"
#include "planner/bind/queries.h"
#include "sql/parser.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep::binding {
namespace {

void rename(Node& rows, const sql::Names& names, std::string_view what) {
    if (names.size() > rows.outputs.size())
        throw semanticError(
            fmt::format("{} has {} columns, but {} are named here.", what, rows.outputs.size(), names.size()),
            {names.front().span.begin, names.back().span.end});
    for (size_t i = 0; i < names.size(); ++i)
        rows.outputs[i].name = names[i].text;
}

/// Null if no WITH clause defines the name.
NodePtr expandCommonTable(Block& block, const sql::TableName& name) {
    for (WithClause* with = block.environment.with; with && name.parts.size() == 1;
         with = with->around.with) {
        const auto found = with->tables.find(name.table());
        if (found == with->tables.end() || !with->open.insert(name.table()).second)
            continue;
        const Binding::Level level(block.binding, name.span, Binding::Level::Kind::Expansion);
        NodePtr rows = bindQuery(block.binding, *found->second->query, {with, with->around.outer}).rows;
        with->open.erase(name.table());
        rename(*rows, found->second->columns, name.table());
        return rows;
    }
    return nullptr;
}

TablePtr findStoredTable(const Block& block, const sql::TableName& name) {
    if (TablePtr folder = findFolderTable(block.binding, name))
        return folder;
    std::vector<std::string> commonTables;
    for (const WithClause* with = block.environment.with; with; with = with->around.with) {
        if (name.parts.size() == 1 && with->open.contains(name.table()) &&
            !block.binding.context.catalog.findTable(block.binding.database, name.table()))
            throw semanticError(
                fmt::format("WITH query '{}' reads itself, and HiveQL has no recursive queries.",
                            name.table()),
                name.span);
        for (const auto& [known, definition] : with->tables)
            commonTables.push_back(known);
    }
    TablePtr table = findTable(block.binding, name, std::move(commonTables));
    block.binding.spell(name.span, {{table->database, table->name}});
    return table;
}

NodePtr bindViewText(Binding& binding, const Table& view, Span span) {
    const Binding::Level level(binding, span, Binding::Level::Kind::Expansion);
    const Override borrowed(binding.borrowedAt, binding.place(span));
    const Override database(binding.database, view.viewDatabase);
    NodePtr rows = bindQuery(binding, *sql::parseQuery(view.viewText), {}).rows;
    if (rows->outputs.size() < view.columns.size())
        throw semanticError(fmt::format("Its query now has {} columns instead of {}.", rows->outputs.size(),
                                        view.columns.size()));
    for (size_t i = 0; i < view.columns.size(); ++i)
        rows->outputs[i].name = view.columns[i].name;
    return rows;
}

/// Places in a view's text mean nothing in the statement, so all of it points at the view's name.
NodePtr expandView(Binding& binding, const TablePtr& view, Span span) {
    if (std::ranges::none_of(binding.views, [&](const TablePtr& known) {
            return known->name == view->name && known->database == view->database;
        }))
        binding.views.push_back(view);
    if (binding.borrowedAt)
        return bindViewText(binding, *view, span);
    try {
        NodePtr rows = bindViewText(binding, *view, span);
        forEachNode(*rows, [&](Node& node) { node.span = span; });
        return rows;
    } catch (const Error& error) {
        throw semanticError(fmt::format("In view {}: {}", view->name, error.what()), span);
    }
}

void scan(Block& block, const TablePtr& table, const std::string& alias, Span span) {
    using Source = ScanColumn::Source;
    logical::Scan detail{table, alias, {}, {}};
    Attributes outputs;
    const int listedPartitions = table->listing ? static_cast<int>(table->listing->folderLevels) : INT32_MAX;
    auto add = [&](const std::string& name, const DataType& type, ScanColumn source) {
        const bool listed = source.source == Source::Data ||
                            (source.source == Source::Partition && source.index < listedPartitions);
        detail.columns.push_back(source);
        outputs.push_back(block.binding.newColumn(name, type));
        block.scope.add({alias, lowerCase(name), columnRef(outputs.back()),
                         listed ? NamedValue::Visibility::Listed : NamedValue::Visibility::Unlisted});
    };
    for (int index = 0; const TableColumn& column : table->columns)
        add(column.name, column.type, {Source::Data, index++});
    for (int index = 0; const TableColumn& column : table->partitionColumns)
        add(column.name, column.type, {Source::Partition, index++});
    add("BLOCK__OFFSET__INSIDE__FILE", TypeKind::BigInt, {Source::FileOffset});
    add("INPUT__FILE__NAME", TypeKind::String, {Source::FileName});
    add("ROW__ID",
        DataType::structure(
            {{"transactionid", TypeKind::BigInt}, {"bucketid", TypeKind::Int}, {"rowid", TypeKind::BigInt}}),
        {Source::Null});
    block.binding.spend(outputs.size(), span);
    block.rows = makeNode(std::move(detail), std::vector<NodePtr>{}, std::move(outputs), span);
    block.rows->alias = alias;
}

/// Keeps the rows that hashing would put into one bucket.
void sampleBucket(Block& block, const Table& table, const sql::TableSample& sample) {
    if (sample.bucket < 1 || sample.bucket > sample.buckets || sample.buckets > INT32_MAX)
        throw semanticError(fmt::format("There is no bucket {} out of {}: they are numbered from 1.",
                                        sample.bucket, sample.buckets),
                            sample.span);
    if (sample.on.empty() && table.bucketing.buckets == 0)
        throw semanticError(fmt::format("Table {} is not bucketed, so its sample needs ON and a column or "
                                        "rand().",
                                        table.name),
                            sample.span);
    Exprs keys;
    for (const auto& key : sample.on)
        keys.push_back(bindExpression(block, *key, {"TABLESAMPLE"}));
    if (sample.on.empty())
        for (const std::string& column : table.bucketing.columns)
            keys.push_back(block.scope.find("", column, sample.span)->value);

    const Binding& binding = block.binding;
    const ExprPtr hash = binding.call(table.bucketing.version == 2 ? "murmur_hash" : "hash", std::move(keys));
    const ExprPtr bucket =
        binding.call("%", {binding.call("&", {hash, integer(INT32_MAX)}), integer(sample.buckets)});
    block.rows =
        filter(std::move(block.rows), binding.call("=", {bucket, integer(sample.bucket - 1)}), sample.span);
}

void bindSample(Block& block, const Table& table, const sql::TableSample& sample) {
    using Kind = sql::TableSample::Kind;
    using Unit = logical::Scan::Sample::Unit;
    if (sample.kind == Kind::Bucket)
        return sampleBucket(block, table, sample);
    if (sample.kind == Kind::Percent && sample.amount > 100)
        throw semanticError("A sample has between 0 and 100 PERCENT of the table.", sample.span);
    const Unit unit = sample.kind == Kind::Percent ? Unit::Percent
                      : sample.kind == Kind::Bytes ? Unit::Bytes
                                                   : Unit::Rows;
    block.rows->as<logical::Scan>()->sample = {unit, sample.amount};
}

/// The rows of a WITH query or a view. A stored table is scanned into the block instead, and gives null.
NodePtr bindNamed(Block& block, const sql::NamedTable& named, const std::string& alias, Span span) {
    NodePtr rows = expandCommonTable(block, named.name);
    if (!rows)
        rows = bindOptionsTable(block.binding, named.name);
    const TablePtr table = rows ? nullptr : findStoredTable(block, named.name);
    if (table && table->kind != Table::Kind::View) {
        scan(block, table, alias, span);
        if (named.sample)
            bindSample(block, *table, *named.sample);
        return nullptr;
    }
    if (named.sample)
        throw semanticError("TABLESAMPLE works on tables, not on views or WITH queries.", named.sample->span);
    return rows ? std::move(rows) : expandView(block.binding, table, named.name.span);
}

} // namespace

void bindTable(Block& block, const sql::TableReference& reference) {
    const auto* named = std::get_if<sql::NamedTable>(&reference.source);
    if (!named && reference.alias.empty())
        throw semanticError("A subquery in FROM needs an alias, as in (SELECT ...) t.", reference.span);
    const std::string& alias = reference.alias.empty() ? named->name.table() : reference.alias.text;
    NodePtr rows =
        named ? bindNamed(block, *named, alias, reference.span)
              : bindQuery(block.binding, *std::get<sql::QueryPtr>(reference.source), block.environment).rows;
    if (rows) {
        rename(*rows, reference.columns, "The query");
        block.scope.add(alias, rows->outputs);
        block.rows = std::move(rows);
    } else if (!reference.columns.empty()) {
        throw semanticError("Only a subquery's columns can be renamed after its alias.", reference.span);
    }
    block.rows->alias = alias;
}

TablePtr findTable(const Binding& binding, const sql::TableName& name, std::vector<std::string> others) {
    const CatalogView& catalog = binding.context.catalog;
    std::string database = name.database(binding.database);
    if (name.parts.size() > 3 || (name.parts.size() == 3 && name.parts.front().text != "hive"))
        throw semanticError("A table is named as table or database.table.", name.span);
    if (TablePtr table = catalog.findTable(database, name.table()))
        return table;

    const std::vector<std::string> databases = catalog.databases();
    if (std::ranges::count(databases, database) == 0) {
        if (database != "hive" || name.parts.size() != 2)
            throw semanticError(
                fmt::format("There is no database '{}'.{}", database, didYouMean(database, databases)),
                name.span);
        // Drill calls the default database `hive`.
        database = "default";
        if (TablePtr table = catalog.findTable(database, name.table()))
            return table;
    }
    std::ranges::copy(catalog.tableNames(database), std::back_inserter(others));
    std::string hint = didYouMean(name.table(), others);
    for (const std::string& other : databases)
        if (hint.empty() && catalog.findTable(other, name.table()))
            hint = fmt::format(" Did you mean '{}.{}'?", other, name.table());
    throw semanticError(fmt::format("There is no table '{}' in database {}.{}", name.table(), database, hint),
                        name.span);
}

} // namespace skep::binding
