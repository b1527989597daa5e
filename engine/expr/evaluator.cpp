#include "expr/evaluator.h"

#include "functions/bound.h"
#include "types/item.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace skep {
namespace {

using Form = BoundFunction::Form;
using Rows = std::vector<uint32_t>;
using Positions = std::unordered_map<ColumnId, size_t>;

Rows firstRows(size_t count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// Some rows of a batch, in order. An expression computed over them has a row for each.
struct Scope {
    const Batch& batch;
    const uint32_t* chosen = nullptr; // null for all of them
    size_t size = batch.rows;

    /// The rows at these places within this scope. `memory` holds their list if need be.
    Scope narrowed(RowList places, Rows& memory) const {
        if (places.size() == size)
            return *this;
        if (!chosen)
            return {batch, places.data(), places.size()};
        memory.resize(places.size());
        std::ranges::transform(places, memory.begin(), [this](uint32_t place) { return chosen[place]; });
        return {batch, memory.data(), memory.size()};
    }
};

/// Reads a BOOLEAN column, which may be one row that stands for all.
class Truths {
public:
    explicit Truths(const Column& column)
        : values_(column.values<int64_t>().data()),
          nulls_(column.nulls().empty() ? nullptr : column.nulls().data()),
          mask_(rowMask(column)) {}

    bool isNull(size_t row) const { return nulls_ && nulls_[row & mask_]; }
    bool is(bool wanted, size_t row) const { return ((values_[row & mask_] != 0) == wanted) & !isNull(row); }

private:
    const int64_t* values_;
    const uint8_t* nulls_;
    size_t mask_;
};

/// Moves the entries of `rows` whose places pass the test to `taken`, with no branch on the outcome.
template <class Test>
void moveWhere(Rows& rows, Rows& taken, Test test) {
    taken.resize(rows.size());
    size_t kept = 0, moved = 0;
    for (size_t place = 0, count = rows.size(); place < count; ++place) {
        const uint32_t row = rows[place];
        const bool passes = test(place);
        taken[moved] = rows[kept] = row;
        moved += passes;
        kept += !passes;
    }
    rows.resize(kept);
    taken.resize(moved);
}

/// Puts row i of `source` at `places[i]` of `result`.
void scatter(const Column& source, RowList places, Column& result) {
    const size_t mask = rowMask(source);
    result.borrow(source);
    withStorage(result.type().storage(), [&]<class T> {
        const T* from = source.values<T>().data();
        T* to = result.values<T>().data();
        for (size_t i = 0; i < places.size(); ++i)
            to[places[i]] = from[i & mask];
    });
    if (source.nulls().empty() && result.nulls().empty())
        return;
    const std::span<uint8_t> nulls = result.writableNulls();
    for (size_t i = 0; i < places.size(); ++i)
        nulls[places[i]] = source.isNull(i & mask);
}

/// An expression, ready to run on one thread.
class Node {
public:
    Node(const Expr& expr, const Positions& positions) : expr_(&expr) {
        if (expr.kind == Expr::Kind::Column) {
            const auto found = positions.find(expr.column);
            if (found == positions.end())
                throw std::logic_error("An expression reads column " + std::to_string(expr.column) +
                                       ", which its input lacks.");
            position_ = found->second;
        } else if (expr.kind == Expr::Kind::Literal) {
            constant_ = true;
        } else {
            const size_t count = std::min(expr.arguments.size(), expr.function->kernelArguments);
            arguments_.reserve(count);
            for (size_t i = 0; i < count; ++i)
                arguments_.emplace_back(*expr.arguments[i], positions);
            kernel_ = expr.function->kernel;
            constant_ = expr.function->results == BoundFunction::Results::Fixed &&
                        std::ranges::all_of(arguments_, &Node::constant_);
        }
    }

    /// For a scope that is not empty. A constant is computed when it is first needed, and has one row.
    ColumnPtr evaluate(const Scope& scope) {
        if (expr_->kind == Expr::Kind::Column) {
            const ColumnPtr& column = scope.batch.columns[position_];
            return scope.chosen ? share(column->gather({scope.chosen, scope.size})) : column;
        }
        if (!constant_)
            return share(compute(scope));
        if (!value_)
            value_ = share(expr_->kind == Expr::Kind::Literal ? Column::filled(expr_->type, expr_->value, 1)
                                                              : compute({scope.batch, nullptr, 1}));
        return value_;
    }

    /// A row for each row of the batch, even of a constant.
    ColumnPtr evaluateAll(const Batch& batch) {
        if (batch.rows == 0)
            return share(Column(expr_->type));
        if (!constant_)
            return evaluate({batch});
        if (!spread_ || spread_->size() != batch.rows)
            spread_ = share(evaluate({batch})->gather(Rows(batch.rows)));
        return spread_;
    }

    /// Keeps those of the batch's `rows` for which this condition is true.
    void filter(const Batch& batch, Rows& rows) {
        if (rows.empty())
            return;
        if (expr_->function && expr_->function->form == Form::And) {
            for (Node& condition : arguments_)
                condition.filter(batch, rows);
            return;
        }
        const ColumnPtr column =
            evaluate({batch, rows.size() == batch.rows ? nullptr : rows.data(), rows.size()});
        const Truths truths(*column);
        size_t kept = 0;
        for (size_t i = 0, count = rows.size(); i < count; ++i) {
            rows[kept] = rows[i];
            kept += truths.is(true, i);
        }
        rows.resize(kept);
    }

private:
    Column compute(const Scope& scope) {
        Column result(expr_->type, scope.size);
        switch (expr_->function->form) {
        case Form::Kernel: runKernel(scope, result); break;
        case Form::And: connect(scope, false, result); break;
        case Form::Or: connect(scope, true, result); break;
        case Form::When: choose(scope, nullptr, result); break;
        case Form::Case: choose(scope, arguments_[0].evaluate(scope), result); break;
        case Form::Coalesce: coalesce(scope, result); break;
        }
        return result;
    }

    void runKernel(const Scope& scope, Column& result) {
        Batch arguments{.rows = scope.size};
        arguments.columns.reserve(arguments_.size());
        for (Node& argument : arguments_)
            arguments.columns.push_back(argument.evaluate(scope));
        kernel_(arguments, result);
    }

    /// AND and OR. A row is settled by the first condition that has the `decisive` value.
    void connect(const Scope& scope, bool decisive, Column& result) {
        const std::span<int64_t> values = result.values<int64_t>();
        std::ranges::fill(values, decisive);
        Rows open = firstRows(scope.size), settled, memory;
        std::vector<uint8_t> sawNull;
        for (size_t i = 0; i < arguments_.size() && !open.empty(); ++i) {
            const ColumnPtr column = arguments_[i].evaluate(scope.narrowed(open, memory));
            const Truths truths(*column);
            if (!column->nulls().empty()) {
                sawNull.resize(scope.size);
                for (size_t place = 0; place < open.size(); ++place)
                    sawNull[open[place]] |= truths.isNull(place);
            }
            moveWhere(open, settled, [&](size_t place) { return truths.is(decisive, place); });
        }
        for (const uint32_t row : open)
            values[row] = !decisive;
        if (!sawNull.empty())
            for (const std::span<uint8_t> nulls = result.writableNulls(); const uint32_t row : open)
                nulls[row] = sawNull[row];
    }

    /// CASE and IF. With a `subject`, each test is a value to compare it with.
    void choose(const Scope& scope, ColumnPtr subject, Column& result) {
        Rows open = firstRows(scope.size), taken, memory;
        const ColumnPtr wholeSubject = subject;
        size_t next = subject ? 1 : 0;
        for (; next + 1 < arguments_.size() && !open.empty(); next += 2) {
            ColumnPtr test = arguments_[next].evaluate(scope.narrowed(open, memory));
            if (subject)
                test = share(skep::runKernel(kernel_, {{subject, test}, open.size()}, TypeKind::Boolean));
            moveWhere(open, taken, [truths = Truths(*test)](size_t place) { return truths.is(true, place); });
            if (taken.empty())
                continue;
            scatter(*arguments_[next + 1].evaluate(scope.narrowed(taken, memory)), taken, result);
            if (subject && wholeSubject->size() > 1)
                subject = share(wholeSubject->gather(open));
        }
        if (next < arguments_.size() && !open.empty())
            return scatter(*arguments_[next].evaluate(scope.narrowed(open, memory)), open, result);
        for (const uint32_t row : open)
            result.setNull(row);
    }

    void coalesce(const Scope& scope, Column& result) {
        Rows open = firstRows(scope.size), settled, memory;
        for (size_t i = 0; i < arguments_.size() && !open.empty(); ++i) {
            const ColumnPtr column = arguments_[i].evaluate(scope.narrowed(open, memory));
            scatter(*column, open, result);
            moveWhere(open, settled,
                      [&, mask = rowMask(*column)](size_t place) { return !column->isNull(place & mask); });
        }
    }

    const Expr* expr_;
    size_t position_ = 0; // of a column, in the batch
    std::vector<Node> arguments_;
    Kernel kernel_;
    bool constant_ = false;
    ColumnPtr value_;  // of a constant
    ColumnPtr spread_; // the same, as long as the last batch
};

} // namespace

struct Evaluator::State {
    Exprs exprs;
    std::vector<Node> nodes;
    Rows selected;
};

Evaluator::Evaluator(const Exprs& exprs, const Attributes& input)
    : state_(std::make_unique<State>(State{exprs})) {
    Positions positions;
    for (size_t i = 0; i < input.size(); ++i)
        positions.emplace(input[i].id, i);
    state_->nodes.reserve(exprs.size());
    for (const ExprPtr& expr : exprs)
        state_->nodes.emplace_back(*expr, positions);
}

Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

Batch Evaluator::evaluate(const Batch& input) {
    Batch output{.rows = input.rows};
    output.columns.reserve(state_->nodes.size());
    for (Node& node : state_->nodes)
        output.columns.push_back(node.evaluateAll(input));
    return output;
}

RowList Evaluator::select(const Batch& input) {
    Rows& rows = state_->selected;
    rows.resize(input.rows);
    std::iota(rows.begin(), rows.end(), 0);
    state_->nodes[0].filter(input, rows);
    return rows;
}

Value evaluateConstant(const ExprPtr& expr) {
    if (expr->kind == Expr::Kind::Literal)
        return expr->value;
    const Batch oneRow{.rows = 1};
    return Node(*expr, {}).evaluate({oneRow})->value(0);
}

} // namespace skep
