#pragma once

#include "planner/bind/block.h"

namespace skep::binding {

/// The shared rows of a multi-table INSERT, which a SELECT without FROM then reads.
struct SharedFrom {
    Attributes columns;
    Scope scope;
};

Result bindQuery(Binding& binding, const sql::Query& query, Environment environment,
                 const SharedFrom* shared = nullptr);

} // namespace skep::binding
