#pragma once

#include "sql/name.h"
#include "types/data_type.h"

#include <variant>

namespace skep::sql {

struct Query;
struct Expression;
using QueryPtr = std::shared_ptr<const Query>;
using ExpressionPtr = std::shared_ptr<const Expression>;
using Expressions = std::vector<ExpressionPtr>;

/// A constant, as text that casts to its type.
struct Literal {
    enum class Kind {
        Null,
        Boolean, // "true" or "false"
        Integer, // digits with no suffix: INT, or a wider type if they need one
        Decimal, // with a point or the suffix BD: its digits decide precision and scale
        Double,  // with an exponent or the suffix D
        Float,   // suffix F
        TinyInt, // suffix Y
        SmallInt,
        BigInt,
        String, // with its escapes resolved
        Date,
        Timestamp,
    };

    Kind kind = Kind::Null;
    std::string text;      // with no suffix, and a number has no sign: `-1` is a call of "negative"
    bool suffixed = false; // tells 1.5BD from 1.5
};

/// `INTERVAL '1-2' YEAR TO MONTH`, `INTERVAL (n) DAY` or `3 DAYS`.
struct Interval {
    enum class Unit { Year, Month, Day, Hour, Minute, Second, YearToMonth, DayToSecond };

    ExpressionPtr amount;
    Unit unit = Unit::Day;
};

/// A bare name. `t.a` is a Member of the Identifier `t`, since only binding tells a table from a struct.
struct Identifier {
    Name name;
};

struct Member {
    ExpressionPtr object;
    Name name;
};

/// `*` or `t.*`, in a select list or as an argument, as in hash(*).
struct Star {
    Names qualifier;
};

struct OrderItem {
    ExpressionPtr expression;
    bool ascending = true;
    std::optional<bool> nullsFirst;
};

struct Frame {
    struct Bound {
        enum class Kind { UnboundedPreceding, Preceding, CurrentRow, Following, UnboundedFollowing };

        Kind kind = Kind::CurrentRow;
        int64_t amount = 0;
    };

    bool range = false;
    Bound start;
    Bound end; // CURRENT ROW if only a start is written
    Span span;
};

struct WindowSpec {
    Name base; // a window of the WINDOW clause
    Expressions partitionBy;
    std::vector<OrderItem> orderBy;
    std::optional<Frame> frame;
    Span span;
};

/// A function or an operator, by the names and with the arguments that expr/build.h lists.
///
/// Chains of AND and of OR are one call. `a NOT IN (...)`, `NOT LIKE` and `NOT BETWEEN` are "not" around the
/// plain form; `||` is "concat"; `(a, b)` is "struct"; EXTRACT(YEAR FROM d) is "year"; FLOOR(d TO DAY) is
/// "floor_day"; `a IS TRUE` is `a <=> true`; and CURRENT_DATE is a call with or without parentheses.
struct Call {
    std::string name; // in lower case; `database.function` keeps its dot
    Expressions arguments;
    bool distinct = false;
    bool star = false;        // f(*), which has no arguments
    bool ignoreNulls = false; // IGNORE NULLS
    ExpressionPtr filter;     // FILTER (WHERE ...)
    std::shared_ptr<const WindowSpec> over;
};

struct Cast {
    ExpressionPtr value;
    DataType type;
};

/// `(SELECT ...)`, `EXISTS (SELECT ...)` or `value IN (SELECT ...)`. Their NOT is a call of "not" above.
/// `< ANY` is an IN with another comparison, and `< ALL` is the NOT of `>= ANY`.
struct Subquery {
    enum class Kind { Scalar, Exists, In };

    Kind kind = Kind::Scalar;
    ExpressionPtr value; // of In
    QueryPtr query;
    std::string comparison = "="; // of In
};

struct Expression {
    std::variant<Literal, Interval, Identifier, Member, Star, Call, Cast, Subquery> node;
    Span span;

    template <class T>
    const T* as() const {
        return std::get_if<T>(&node);
    }
};

} // namespace skep::sql
