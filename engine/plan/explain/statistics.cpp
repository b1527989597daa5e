#include "plan/explain/statistics.h"

#include "plan/estimates.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep::explain {
namespace {

struct Estimate {
    double rows = 0;
    double bytes = 0;

    Estimate withRows(double count) const { return {count, rows > 0 ? bytes * count / rows : 0}; }
};

Estimate estimateOf(const Operator& op, const std::vector<Estimate>& inputs) {
    if (const auto* scan = op.as<TableScan>())
        return {estimatedRows(*scan), static_cast<double>(scan->bytes())};
    if (const auto* values = op.as<Values>())
        return {static_cast<double>(values->rows.rows), static_cast<double>(values->rows.byteSize())};
    Estimate sum;
    for (const Estimate& input : inputs)
        sum = {sum.rows + input.rows, sum.bytes + input.bytes};
    const Estimate largest = std::ranges::max(inputs, {}, &Estimate::rows);
    if (const auto* filter = op.as<Filter>())
        return sum.withRows(sum.rows * selectivityOf(*filter->predicate));
    if (const auto* limit = op.as<Limit>())
        return sum.withRows(std::min(sum.rows, static_cast<double>(limit->rows)));
    if (const auto* join = op.as<Join>())
        return largest.withRows(join->nullSafe.empty()
                                    ? inputs[0].rows * inputs[1].rows
                                    : largest.rows * 1.1 * static_cast<double>(join->steps.size()));
    if (const auto* group = op.as<GroupBy>()) {
        if (group->keys.empty())
            return {1, 8 * static_cast<double>(group->aggregates.size())};
        const double sets = std::max<double>(static_cast<double>(group->setIds.size()), 1);
        return sum.withRows(sum.rows * sets / (group->mode == GroupBy::Mode::Hash ? 1 : 2));
    }
    return op.as<Union>() ? sum : largest;
}

} // namespace

std::vector<std::string> statisticsOf(const PlanView& view, const Profile* profile) {
    std::vector<Estimate> estimates;
    std::vector<std::string> lines;
    for (OperatorId id = 0; id < std::ssize(view.plan.operators); ++id) {
        std::vector<Estimate> inputs;
        for (const OperatorId feeder : view.feedersOf(id))
            inputs.push_back(estimates[feeder]);
        Estimate& estimate = estimates.emplace_back(estimateOf(view[id], inputs));
        estimate = {std::min(estimate.rows, 1e18), std::min(estimate.bytes, 1e18)};
        lines.push_back(fmt::format("Num rows: {}{} Data size: {} Basic stats: COMPLETE Column stats: NONE",
                                    std::max<uint64_t>(static_cast<uint64_t>(estimate.rows), 1),
                                    profile ? fmt::format("/{}", profile->operatorRows[id]) : "",
                                    static_cast<uint64_t>(estimate.bytes)));
    }
    return lines;
}

} // namespace skep::explain
