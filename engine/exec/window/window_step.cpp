#include "exec/window/window_step.h"

#include "exec/flow/columns.h"
#include "exec/window/window_functions.h"
#include "expr/evaluator.h"

namespace skep::exec {
namespace {

class WindowStep : public Step {
public:
    WindowStep(Workers& workers, const Operator& op, const Attributes& input)
        : Step(workers, op.outputs),
          window_(*op.as<Window>()),
          kept_(positionsOf({op.outputs.begin(), op.outputs.end() - std::ssize(window_.calls)}, input)),
          evaluators_(workers, [this, input] { return makeEvaluators(input); }) {}

    void push(const Batch& batch, const Morsel& morsel) override {
        std::vector<Evaluator>& evaluators = evaluators_[morsel.worker];
        const WindowRows rows(window_, evaluators.back().evaluate(batch));
        Batch result = pick(batch, kept_);
        for (size_t i = 0; i < window_.calls.size(); ++i) {
            workers_.checkStop();
            const DataType& type = outputs()[result.columns.size()].type;
            result.columns.push_back(
                share(computeWindowCall(window_.calls[i], evaluators[i].evaluate(batch), rows, type)));
        }
        emit(result, morsel);
    }

private:
    /// For each call's arguments, then for the keys.
    std::vector<Evaluator> makeEvaluators(const Attributes& input) const {
        std::vector<Evaluator> evaluators;
        evaluators.reserve(window_.calls.size() + 1);
        for (const WindowCall& call : window_.calls)
            evaluators.emplace_back(call.aggregate ? call.aggregate->arguments : call.arguments, input);
        Exprs keys = window_.partitionBy;
        for (const SortKey& key : window_.orderBy)
            keys.push_back(key.expr);
        evaluators.emplace_back(keys, input);
        return evaluators;
    }

    const Window& window_;
    Positions kept_;
    PerWorker<std::vector<Evaluator>> evaluators_;
};

} // namespace

StepPtr makeWindowStep(Workers& workers, const Operator& op, const Attributes& input) {
    return std::make_unique<WindowStep>(workers, op, input);
}

} // namespace skep::exec
