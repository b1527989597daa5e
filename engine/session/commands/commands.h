#pragma once

#include "catalog/catalog_view.h"
#include "catalog/warehouse.h"
#include "settings/settings.h"
#include "sql/command.h"

#include <stop_token>

namespace skep {

/// What a query's text stands for as a view.
struct ViewQuery {
    Schema columns;
    std::vector<TablePtr> views; // those that it reads, at any depth
};

struct CommandContext {
    Warehouse& warehouse;
    const Settings& settings;
    std::string database; // the current one
    std::stop_token stop;

    /// Checks the query of a view.
    std::function<ViewQuery(const sql::Query&, const CatalogView&)> bindView;
};

struct CommandResult {
    Schema columns; // none if the command has no result
    Batch rows;
    std::vector<std::string> warnings;
};

/// Runs any command but CREATE TABLE ... AS SELECT, which is planned as a write. It takes its own snapshot.
CommandResult runCommand(const sql::Command& command, const CommandContext& context);

} // namespace skep
