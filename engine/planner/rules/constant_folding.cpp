#include "expr/evaluator.h"
#include "planner/rules/rules.h"

#include <algorithm>
#include <array>
#include <map>

// hive.optimize.constant.propagation: computes what needs no row, and puts a constant in place of a column
// that can hold only one value.
//
//     filter(age = 29 + 1) > select(name, age)    becomes    filter(age = 30) > select(name, 30)

namespace skep::planning {
namespace {

/// A literal under an implicit conversion stays as the user wrote it.
bool isFolded(const ExprPtr& expr) { return isLiteral(unconverted(expr)); }

bool isFloating(const ExprPtr& expr) { return expr->type.storage() == Storage::Real; }

/// Its value as a literal; or the expression itself if it fails, as a branch that no row takes may.
ExprPtr computed(const ExprPtr& expr) {
    try {
        return isLiteral(expr) ? expr : literal(evaluateConstant(expr), expr->type, expr->span);
    } catch (const Error&) {
        return expr;
    }
}

/// `NOT (a > b)` is `a <= b`, but for NaN.
ExprPtr withoutNot(const ExprPtr& expr) {
    static const std::map<std::string_view, std::string_view> opposites{{"=", "<>"},
                                                                        {"<>", "="},
                                                                        {"<", ">="},
                                                                        {"<=", ">"},
                                                                        {">", "<="},
                                                                        {">=", "<"},
                                                                        {"isnull", "isnotnull"},
                                                                        {"isnotnull", "isnull"}};
    const Expr& test = *expr->arguments[0];
    const auto opposite = opposites.find(test.name);
    if (opposite == opposites.end() || std::ranges::any_of(test.arguments, isFloating))
        return expr;
    return call(opposite->second, test.arguments, {}, expr->span);
}

ExprPtr fold(const ExprPtr& expr, const Definitions& constants) {
    if (expr->kind != Expr::Kind::Call) {
        const auto found = isColumn(expr) ? constants.find(expr->column) : constants.end();
        return found == constants.end() ? expr : found->second;
    }
    ExprPtr folded = replaceExprs(
        expr, [&](const ExprPtr& part) { return part == expr ? nullptr : fold(part, constants); });
    if (folded->isCall("and") || folded->isCall("or"))
        folded = connect(folded->name, folded->arguments);
    else if (folded->isCall("not"))
        folded = withoutNot(folded);
    const bool foldable = folded->kind == Expr::Kind::Call && !isFolded(folded) && !folded->type.isNested() &&
                          std::ranges::all_of(folded->arguments, isFolded) && isDeterministic(*folded);
    return foldable ? computed(folded) : folded;
}

bool isComparison(const Expr& expr) {
    return std::ranges::any_of(std::array{"=", "<", "<=", ">", ">="},
                               [&](const char* name) { return expr.isCall(name); });
}

/// `k > 3` says `k is not null` already.
ExprPtr withoutImpliedNullTests(const ExprPtr& predicate) {
    Exprs terms = conjunctsOf(predicate);
    ColumnSet compared;
    for (const ExprPtr& term : terms) {
        if (!isComparison(*term))
            continue;
        const ExprPtr left = unconverted(term->arguments[0]), right = unconverted(term->arguments[1]);
        if (isColumn(left) || isColumn(right))
            compared.insert((isColumn(left) ? left : right)->column);
    }
    const auto implied = std::erase_if(terms, [&](const ExprPtr& term) {
        return term->isCall("isnotnull") && isColumn(term->arguments[0]) &&
               compared.contains(term->arguments[0]->column);
    });
    return implied > 0 ? allOf(terms) : predicate;
}

/// Equal doubles may differ (0.0 and -0.0), so only other types are fixed by an equality.
void learnFromFilter(const ExprPtr& predicate, Definitions& constants) {
    for (const ExprPtr& term : conjunctsOf(predicate)) {
        if (term->isCall("isnull") && isColumn(term->arguments[0]))
            constants.emplace(term->arguments[0]->column, literal({}, term->arguments[0]->type));
        if (!term->isCall("="))
            continue;
        ExprPtr column = term->arguments[0], value = term->arguments[1];
        if (!isColumn(column))
            std::swap(column, value);
        if (isColumn(column) && isFolded(value) && column->type == value->type && !isFloating(column))
            if (value = computed(value); isLiteral(value))
                constants.emplace(column->column, value);
    }
}

/// Whether an outer join may put NULLs in place of this node's columns.
bool feedsOuterJoin(const Node& node) {
    const Join* join = node.feeds<Join>();
    const Nodes* inputs = join ? &node.consumers[0]->inputs : nullptr;
    return join && paddedInputs(join->steps)[std::ranges::find(*inputs, &node) - inputs->begin()];
}

bool keepsColumnsAsWritten(const Node& node) {
    const auto* generate = node.as<Generate>();
    return feedsOuterJoin(node) || node.as<Script>() || (generate && !generate->lateral) || node.as<Union>();
}

/// Operators after a shuffle find a join's keys and DISTINCT arguments by their columns.
std::unordered_set<const ExprPtr*> pinnedExprs(const Node& node) {
    std::unordered_set<const ExprPtr*> pinned;
    if (const auto* join = node.as<Join>())
        for (const Exprs& keys : join->keys)
            for (const ExprPtr& key : keys)
                pinned.insert(&key);
    if (const auto* group = node.as<GroupBy>(); group && node.input().as<Shuffle>())
        for (const AggregateCall& aggregate : group->aggregates)
            for (const ExprPtr& argument : aggregate.arguments)
                if (aggregate.distinct)
                    pinned.insert(&argument);
    return pinned;
}

/// Folds the node's expressions, and gives the constants among its outputs.
Definitions foldNode(Node& node, Definitions constants) {
    const std::unordered_set<const ExprPtr*> pinned = pinnedExprs(node);
    forEachExpr(node, [&](ExprPtr& expr) {
        if (!pinned.contains(&expr))
            expr = fold(expr, constants);
    });
    if (auto* filter = node.as<Filter>()) {
        filter->predicate = withoutImpliedNullTests(filter->predicate);
        learnFromFilter(filter->predicate, constants);
    } else if (node.as<Select>() || node.as<GroupBy>() || node.as<Shuffle>()) {
        constants = definitionsOf(node);
        std::erase_if(constants, [](const auto& entry) { return !isFolded(entry.second); });
    }
    return feedsOuterJoin(node) ? Definitions{} : constants;
}

} // namespace

void foldConstants(Graph& graph) {
    if (!graph.settings.flag("hive.optimize.constant.propagation"))
        return;
    std::unordered_map<const Node*, Definitions> constants;
    for (Node* node : graph.inOrder()) {
        Definitions arriving;
        if (!keepsColumnsAsWritten(*node))
            for (const Node* input : node->inputs)
                arriving.insert(constants[input].begin(), constants[input].end());
        constants[node] = foldNode(*node, std::move(arriving));
        if (const auto* filter = node->as<Filter>(); filter && isBooleanLiteral(filter->predicate, true))
            bypass(*node);
    }
}

} // namespace skep::planning
