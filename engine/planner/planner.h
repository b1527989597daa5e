#pragma once

#include "catalog/catalog_view.h"
#include "plan/plan.h"
#include "planner/logical.h"
#include "settings/settings.h"

namespace skep {

/// Optimizes a bound statement and cuts it into Hive's stages.
Plan planStatement(logical::Statement statement, const CatalogView& catalog, const Settings& settings);

} // namespace skep
