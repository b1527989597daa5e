#include "planner/lower/join_groups.h"
#include "planner/rules/rules.h"

// An equality in WHERE between the two sides of an inner join becomes a key of that join:
//
//     FROM a, b WHERE a.k = b.k    becomes    FROM a JOIN b ON a.k = b.k WHERE a.k = b.k

namespace skep::planning {
namespace {

void addKeys(logical::Node& top, const Exprs& terms, bool passOuterJoins) {
    for (logical::Node* node = &top; auto* join = node->as<logical::Join>(); node = node->inputs[0].get()) {
        if (join->fromSubquery || join->kind == JoinKind::Semi ||
            (join->kind == JoinKind::LeftOuter && passOuterJoins))
            continue;
        if (join->kind != JoinKind::Inner)
            return;
        const ColumnSet left = idsOf(node->inputs[0]->outputs), right = idsOf(node->inputs[1]->outputs);
        Exprs condition = conjunctsOf(join->condition);
        const size_t written = condition.size();
        for (const ExprPtr& term : terms)
            if (isDeterministic(*term) && keyPairOf(term, left, right))
                condition.push_back(term);
        if (condition.size() > written)
            join->condition = allOf(condition);
        passOuterJoins = true;
    }
}

} // namespace

void moveEqualitiesIntoJoins(logical::Node& root, const Settings& settings) {
    if (const auto* filter = root.as<Filter>())
        addKeys(*root.inputs[0], conjunctsOf(filter->predicate), settings.flag("hive.cbo.enable"));
    for (const logical::NodePtr& input : root.inputs)
        moveEqualitiesIntoJoins(*input, settings);
}

} // namespace skep::planning
