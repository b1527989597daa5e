#pragma once

#include "plan/operator.h"

namespace skep::exec {

/// Repeats each row once for each of the operator's grouping sets, whose keys are the leading columns.
Batch expandSets(const Batch& rows, const GroupBy& groupBy);

} // namespace skep::exec
