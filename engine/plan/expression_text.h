#pragma once

#include "expr/build.h"

// Expressions as EXPLAIN and the plan viewer print them.

namespace skep {

using ColumnNamer = std::function<std::string(ColumnId)>;

/// As explainExpr, but a conversion of the whole value shows.
std::string exprText(const Expr& expr, const ColumnNamer& nameOf);

/// `count(DISTINCT a, b)`
std::string aggregateText(const AggregateCall& call, const ColumnNamer& nameOf);

/// The text cut to the length of a label.
std::string shortened(std::string text);

/// The texts of the items, with ", " between them.
template <class Items, class TextOf>
std::string commaList(const Items& items, TextOf textOf) {
    std::string list;
    for (bool first = true; const auto& item : items) {
        list += first ? "" : ", ";
        list += std::invoke(textOf, item);
        first = false;
    }
    return list;
}

} // namespace skep
