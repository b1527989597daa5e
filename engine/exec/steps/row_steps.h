#pragma once

#include "exec/flow/step.h"
#include "plan/operator.h"

// The steps that turn each batch into another as it passes.

namespace skep::exec {

StepPtr makeFilter(Workers& workers, const Operator& op, const Attributes& input);
StepPtr makeSelect(Workers& workers, const Operator& op, const Attributes& input);
StepPtr makeGenerate(Workers& workers, const Operator& op, const Attributes& input);
StepPtr makeLimit(Workers& workers, const Operator& op, const Attributes& input);

} // namespace skep::exec
