#pragma once

#include "types/error.h"
#include "types/value.h"

#include <functional>

namespace skep {

/// Names a column throughout one statement's plan, wherever its position in a batch may be.
using ColumnId = uint32_t;

/// A column that an operator puts out.
struct Attribute {
    ColumnId id = 0;
    std::string name;
    DataType type;
};

using Attributes = std::vector<Attribute>;

struct BoundFunction;
struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;
using Exprs = std::vector<ExprPtr>;

/// A typed expression. Nodes never change, so trees share them.
struct Expr {
    enum class Kind { Column, Literal, Call };

    Kind kind = Kind::Literal;
    DataType type;
    Span span;

    ColumnId column = 0; // of a Column
    Value value;         // of a Literal

    std::string name; // of a Call: see call() in build.h. A conversion is a call of "cast".
    Exprs arguments;
    std::shared_ptr<const BoundFunction> function;
    bool implicit = false; // a conversion that the user did not write, which EXPLAIN leaves out

    bool isCall(std::string_view called) const { return kind == Kind::Call && name == called; }
};

/// Whether two expressions compute the same thing. Spans do not count.
bool sameExpr(const Expr& a, const Expr& b);
size_t hashExpr(const Expr& expr);

/// False if it calls rand() or the like.
bool isDeterministic(const Expr& expr);

/// Whether its values depend on the order of a task's rows, as those of rand(seed) do.
bool dependsOnRowOrder(const Expr& expr);

/// Whether it reads no column and is deterministic.
bool isConstant(const Expr& expr);

void forEachColumn(const Expr& expr, const std::function<void(ColumnId)>& visit);

/// A copy in which each node for which `replacement` returns an expression of the same type is replaced by
/// it. Works from the top down, and does not look inside a replacement.
ExprPtr replaceExprs(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& replacement);

/// The expression as Hive's EXPLAIN prints it: `((age > 30) and city_id is not null)`.
std::string explainExpr(const Expr& expr, const std::function<std::string(ColumnId)>& nameOf);

} // namespace skep
