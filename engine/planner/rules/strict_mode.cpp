#include "planner/rules/strict_mode.h"

#include "planner/lower/join_groups.h"
#include "planner/rules/rules.h"

#include <fmt/core.h>

#include <algorithm>

// Refuses ORDER BY with no LIMIT and Cartesian products. Partition pruning refuses scans of all partitions.

namespace skep::planning {
namespace {

bool isCartesian(const logical::Node& node) {
    const auto* join = node.as<logical::Join>();
    if (!join)
        return false;
    const ColumnSet left = idsOf(node.inputs[0]->outputs), right = idsOf(node.inputs[1]->outputs);
    return std::ranges::none_of(conjunctsOf(join->condition), [&](const ExprPtr& term) {
        return keyPairOf(term, left, right).has_value();
    });
}

} // namespace

void refuseIfStrict(const Settings& settings, std::string_view check, std::string_view what,
                    std::string_view cure, Span span) {
    if (!settings.strictCheck(check))
        return;
    const std::string off =
        settings.find("hive.mapred.mode") ? "hive.mapred.mode=nonstrict" : fmt::format("{}=false", check);
    throw semanticError(fmt::format("Strict mode refuses {}. {}, or SET {}.", what, cure, off), span);
}

void checkStrictMode(const logical::Node& root, const Settings& settings) {
    if (settings.strictCheck("hive.strict.checks.cartesian.product") && isCartesian(root))
        refuseIfStrict(settings, "hive.strict.checks.cartesian.product",
                       "a Cartesian product, which pairs all rows on one reducer",
                       root.as<logical::Join>()->fromSubquery
                           ? "This subquery needs one: write it as a join or as [NOT] EXISTS with an equality"
                           : "Add an equality between the two sides to ON",
                       root.span);
    for (const logical::NodePtr& input : root.inputs) {
        const auto* sort = input->as<logical::Sort>();
        if (sort && sort->total && !root.as<Limit>())
            refuseIfStrict(settings, "hive.strict.checks.large.query",
                           "ORDER BY with no LIMIT, which sorts all rows on one reducer",
                           "Add a LIMIT, use SORT BY", input->span);
        checkStrictMode(*input, settings);
    }
}

} // namespace skep::planning
