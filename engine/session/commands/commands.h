#pragma once

#include "catalog/warehouse.h"
#include "planner/bind/binder.h"

#include <stop_token>

namespace skep {

struct CommandContext {
    Warehouse& warehouse;
    const Settings& settings;
    std::string database; // the current one
    std::stop_token stop;

    /// Checks the query of a view.
    std::function<BoundView(const sql::CreateView&, const CatalogView&)> bindView;
};

struct CommandResult {
    Schema columns; // none if the command has no result
    Batch rows;
    std::vector<std::string> warnings;
};

/// Runs any command but CREATE TABLE ... AS SELECT, which is planned as a write. It takes its own snapshot.
CommandResult runCommand(const sql::Command& command, const CommandContext& context);

} // namespace skep
