#include "exec/flow/evaluators.h"

#include <algorithm>
#include <utility>

namespace skep::exec {

Evaluators::Evaluators(const Workers& workers, Exprs exprs, Attributes input)
    : exprs_(std::move(exprs)),
      input_(std::move(input)),
      needOrder_(std::ranges::any_of(exprs_, [](const ExprPtr& expr) { return dependsOnRowOrder(*expr); })),
      evaluators_(workers, [this] { return Evaluator(exprs_, input_); }) {}

Evaluator& Evaluators::operator[](const Morsel& morsel) {
    if (needOrder_ && std::exchange(task_, morsel.task) != morsel.task)
        evaluators_[morsel.worker] = Evaluator(exprs_, input_);
    return evaluators_[morsel.worker];
}

} // namespace skep::exec
