#pragma once

#include "exec/flow/step.h"
#include "expr/evaluator.h"

namespace skep::exec {

/// An Evaluator of the same expressions for each worker. Like Hive's, rand(seed) starts afresh in each task.
class Evaluators {
public:
    Evaluators(const Workers& workers, Exprs exprs, Attributes input);
    Evaluators(const Evaluators&) = delete;

    /// If so, the step that uses them needs order.
    bool needOrder() const { return needOrder_; }

    Evaluator& operator[](const Morsel& morsel);

private:
    Exprs exprs_;
    Attributes input_;
    bool needOrder_;
    int task_ = 0;
    PerWorker<Evaluator> evaluators_;
};

} // namespace skep::exec
