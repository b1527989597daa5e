#include "exec/key_names.h"

#include "exec/flow/columns.h"

#include <algorithm>

namespace skep::exec {
namespace {

/// Follows columns back through the operators that made them.
class Tracer {
public:
    explicit Tracer(const Run& run) : run_(run) {}

    /// Of an expression over the operator's inputs.
    std::string describe(const Expr& expr, const Operator& op) {
        return explainExpr(expr, [&](ColumnId id) { return describeInput(id, op); });
    }

private:
    std::string describeInput(ColumnId id, const Operator& op) {
        for (const OperatorId inputId : op.inputs) {
            const Operator& input = run_.plan.operators[inputId];
            const size_t at = std::ranges::find(input.outputs, id, &Attribute::id) - input.outputs.begin();
            if (at < input.outputs.size())
                return describeOutput(input, at);
        }
        return {};
    }

    std::string describeOutput(const Operator& op, size_t at) {
        if (++steps_ > maxSteps)
            return op.outputs[at].name;
        if (const auto* select = op.as<Select>())
            return describe(*select->exprs[at], op);
        if (const auto* shuffle = op.as<Shuffle>())
            return describe(at < shuffle->keys.size() ? *shuffle->keys[at].expr
                                                      : *shuffle->values[at - shuffle->keys.size()],
                            op);
        if (const auto* groupBy = op.as<GroupBy>()) {
            if (!groupBy->setIds.empty() && at == groupBy->setKey)
                return "GROUPING__ID";
            return at < groupBy->keys.size() ? describe(*groupBy->keys[at], op)
                                             : groupBy->aggregates[at - groupBy->keys.size()].name + "()";
        }
        if (const auto* scan = op.as<TempScan>(); scan && !run_.tempWriters[scan->temp].empty())
            return describeOutput(run_.plan.operators[run_.tempWriters[scan->temp][0]], at);
        if (op.as<Union>())
            return describeOutput(run_.plan.operators[op.inputs[0]], at);
        std::string passed = describeInput(op.outputs[at].id, op);
        return passed.empty() ? op.outputs[at].name : passed;
    }

    static constexpr int maxSteps = 200; // nested subqueries can double an expression at each level

    const Run& run_;
    int steps_ = 0;
};

} // namespace

std::vector<std::string> keyNames(const Run& run, const Operator& shuffle) {
    const Shuffle& detail = *shuffle.as<Shuffle>();
    std::vector<std::string> names;
    for (const ExprPtr& key : detail.partitionBy.empty() ? exprsOf(detail.keys) : detail.partitionBy)
        names.push_back(Tracer(run).describe(*key, shuffle));
    return names;
}

} // namespace skep::exec
