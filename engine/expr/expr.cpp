#include "expr/expr.h"

#include "functions/bound.h"
#include "types/item.h"

#include <algorithm>

namespace skep {
namespace {

using Results = BoundFunction::Results;

template <class Test>
bool anyCall(const Expr& expr, Test test) {
    return expr.kind == Expr::Kind::Call &&
           (test(expr.function->results) || std::ranges::any_of(expr.arguments, [&](const ExprPtr& argument) {
                return anyCall(*argument, test);
            }));
}

} // namespace

bool sameExpr(const Expr& a, const Expr& b) {
    if (&a == &b)
        return true;
    return a.kind == b.kind && a.column == b.column && a.name == b.name && a.type == b.type &&
           itemOf(a.value) == itemOf(b.value) &&
           std::ranges::equal(a.arguments, b.arguments,
                              [](const ExprPtr& x, const ExprPtr& y) { return sameExpr(*x, *y); });
}

size_t hashExpr(const Expr& expr) {
    const std::hash<std::string_view> hashBytes;
    size_t hash =
        expr.column + hashBytes(expr.kind == Expr::Kind::Call ? expr.name : itemOf(expr.value).value_or(""));
    for (const ExprPtr& argument : expr.arguments)
        hash = hash * 1'000'003 + hashExpr(*argument);
    return hash;
}

bool isDeterministic(const Expr& expr) {
    return !anyCall(expr, [](Results results) { return results != Results::Fixed; });
}

bool dependsOnRowOrder(const Expr& expr) {
    return anyCall(expr, [](Results results) { return results == Results::ByRowOrder; });
}

bool isConstant(const Expr& expr) {
    if (expr.kind != Expr::Kind::Call)
        return expr.kind == Expr::Kind::Literal;
    return expr.function->results == Results::Fixed &&
           std::ranges::all_of(expr.arguments, [](const ExprPtr& argument) { return isConstant(*argument); });
}

void forEachColumn(const Expr& expr, const std::function<void(ColumnId)>& visit) {
    if (expr.kind == Expr::Kind::Column)
        visit(expr.column);
    for (const ExprPtr& argument : expr.arguments)
        forEachColumn(*argument, visit);
}

ExprPtr replaceExprs(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& replacement) {
    if (ExprPtr replaced = replacement(expr))
        return replaced;
    std::shared_ptr<Expr> copy;
    for (size_t i = 0; i < expr->arguments.size(); ++i) {
        ExprPtr argument = replaceExprs(expr->arguments[i], replacement);
        if (argument == expr->arguments[i])
            continue;
        if (!copy)
            copy = std::make_shared<Expr>(*expr);
        copy->arguments[i] = std::move(argument);
    }
    return copy ? copy : expr;
}

} // namespace skep
