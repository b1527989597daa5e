#pragma once

#include "expr/expr.h"
#include "types/batch.h"

namespace skep {

/// Computes expressions over batches. It keeps scratch state, so each thread has its own.
class Evaluator {
public:
    /// `input` lists the columns of the batches to come, in order.
    Evaluator(const Exprs& exprs, const Attributes& input);
    Evaluator(Evaluator&&) noexcept;
    Evaluator& operator=(Evaluator&&) noexcept;
    ~Evaluator();

    /// A column for each expression. A plain reference shares the input's column.
    Batch evaluate(const Batch& input);

    /// The rows for which the first expression is true. The list is valid until the next call.
    RowList select(const Batch& input);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The value of an expression that reads no column.
Value evaluateConstant(const ExprPtr& expr);

} // namespace skep
