#include "plan/estimates.h"

#include <algorithm>
#include <cmath>

namespace skep {

double selectivityOf(const Expr& predicate) {
    if (predicate.isCall("and") || predicate.isCall("or")) {
        double all = 1, any = 0;
        for (const ExprPtr& term : predicate.arguments) {
            const double share = selectivityOf(*term);
            all *= share;
            any += share;
        }
        return predicate.isCall("and") ? all : std::min(any, 1.0);
    }
    if (predicate.isCall("not"))
        return 1 - selectivityOf(*predicate.arguments[0]);
    if (predicate.kind == Expr::Kind::Literal)
        return predicate.value == Value(int64_t{1}) ? 1 : 0;
    if (predicate.isCall("isnotnull") || predicate.isCall("<>"))
        return 1;
    if (predicate.isCall("between"))
        return 1.0 / 9;
    return predicate.name.starts_with('<') || predicate.name.starts_with('>') ? 1.0 / 3 : 0.5;
}

double estimatedRows(const TableScan& scan) {
    if (scan.rows)
        return static_cast<double>(*scan.rows);
    double width = 1;
    for (const TableColumn& column : scan.table->columns)
        width += column.type.isNested() ? 24 : column.type.storage() == Storage::Integer ? 5 : 10;
    return std::ceil(static_cast<double>(scan.bytes()) / width);
}

} // namespace skep
