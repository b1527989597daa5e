#pragma once

#include "planner/bind/block.h"

namespace skep::binding {

/// Gives an empty block its rows and its scope. Joins stay in the order written.
void bindFrom(Block& block, const sql::FromClause& from, const std::vector<sql::Hint>& hints);

void bindLateralViews(Block& block, const std::vector<sql::LateralView>& views);

} // namespace skep::binding
