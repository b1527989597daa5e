#pragma once

#include "exec/flow/step.h"
#include "plan/operator.h"

namespace skep::exec {

/// TRANSFORM. As in Hive, each task that has rows runs the program once.
StepPtr makeScriptStep(Workers& workers, const Operator& op, const Attributes& input);

} // namespace skep::exec
