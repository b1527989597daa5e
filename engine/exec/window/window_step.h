#pragma once

#include "exec/flow/step.h"
#include "plan/operator.h"

namespace skep::exec {

/// Each batch that it gets holds whole partitions, in the window's order.
StepPtr makeWindowStep(Workers& workers, const Operator& op, const Attributes& input);

} // namespace skep::exec
