#pragma once

#include "catalog/catalog_view.h"
#include "planner/logical.h"
#include "settings/settings.h"
#include "sql/statement.h"

// From the syntax tree to the bound tree: finds what each name means, types each expression, and turns
// subqueries into joins. What cannot be bound is a semantic Error at its place.

namespace skep {

struct Macro;
using Macros = std::map<std::string, std::shared_ptr<const Macro>, std::less<>>;

struct Macro {
    sql::CreateMacro definition;
    Macros callees; // as they were when it was made
};

struct BindContext {
    const CatalogView& catalog;
    const Settings& settings;
    FunctionContext functions; // has the current database
    const Macros* macros = nullptr;
    std::vector<std::string> files; // of ADD FILE
};

/// The root's outputs are named as the header of the result prints them.
logical::Statement bindQuery(const sql::Query& query, const BindContext& context);

logical::Statement bindInsert(const sql::Insert& insert, const BindContext& context);

/// CREATE TABLE ... AS SELECT. Nothing, if the table exists and the statement says IF NOT EXISTS.
std::optional<logical::Statement> bindCreateAs(const sql::CreateTable& create, const BindContext& context);

/// What a query stands for as a view.
struct BoundView {
    Schema columns;              // named by the query
    std::vector<TablePtr> views; // those that it reads, at any depth

    /// The text to keep. Each `*` is spelled out and each name qualified, so that it means the same when
    /// its tables gain columns.
    std::string expandedText;
};

BoundView bindView(const sql::CreateView& create, const BindContext& context);

/// Checks the definition, and gives the entry for BindContext::macros.
std::shared_ptr<const Macro> bindMacro(const sql::CreateMacro& create, const BindContext& context);

} // namespace skep
