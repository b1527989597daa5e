#pragma once

#include "expr/expr.h"
#include "functions/accumulator.h"
#include "functions/context.h"
#include "functions/generator.h"

// Builds typed expressions by Hive's rules. Arguments get the conversions that they need, and a call that
// cannot be typed is a semantic Error at its span.

namespace skep {

ExprPtr columnRef(const Attribute& column, Span span = {});
ExprPtr literal(Value value, DataType type, Span span = {});

/// Calls a scalar function by its lower-case name, or an operator:
///
///     + - * / % div & | ^ ~ negative positive     = <> < <= > >= <=>     like rlike     isnull isnotnull
///     not, and, or (any number of arguments)      between (value, low, high)     in (value, list...)
///     when (condition, result, ..., [else])       case (value, match, result, ..., [else])
///     index (array or map, subscript)
ExprPtr call(std::string_view name, Exprs arguments, const FunctionContext& context = {}, Span span = {});

/// `value.name` of a struct, or of each struct in an array.
ExprPtr fieldOf(ExprPtr value, std::string_view name, Span span = {});

/// CAST as the user writes it.
ExprPtr cast(ExprPtr value, const DataType& type, Span span = {});

/// The same conversion, made by the planner; the value itself if it has that type already.
ExprPtr convert(ExprPtr value, const DataType& type);

/// The type in which Hive compares two values, and so hashes two join keys.
std::optional<DataType> comparisonType(const DataType& a, const DataType& b);

/// The type of a column of a UNION whose branches have these types.
std::optional<DataType> unionType(const DataType& a, const DataType& b);

struct AggregateCall {
    std::string name;
    Exprs arguments;       // none for count(*)
    bool distinct = false; // the caller removes duplicates; the accumulator does not know
    DataType resultType;
    DataType partialType;
    std::string hivePartialType; // the name that EXPLAIN gives to the partials' type
    bool orderMatters = false;   // collect_list, for one
    std::function<std::unique_ptr<Accumulator>()> makeAccumulator;
    Span span;
};

struct GeneratorCall {
    std::string name;
    Exprs arguments;
    Schema columns; // with Hive's default names
    std::function<std::unique_ptr<Generator>()> makeGenerator;
    Span span;
};

AggregateCall aggregateCall(std::string_view name, Exprs arguments, bool distinct,
                            const FunctionContext& context = {}, Span span = {});
GeneratorCall generatorCall(std::string_view name, Exprs arguments, const FunctionContext& context = {},
                            Span span = {});

} // namespace skep
