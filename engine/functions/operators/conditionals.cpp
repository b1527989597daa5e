#include "functions/casts.h"
#include "functions/coercion.h"
#include "functions/families.h"
#include "functions/itemwise.h"
#include "functions/operators/comparisons.h"
#include "functions/rowwise.h"

namespace skep {
namespace {

using Form = BoundFunction::Form;

auto connective(Form form) {
    return [form](Call& call) {
        call.requireCount(1, Call::anyNumber);
        for (const size_t i : call.indexes())
            call.takeBoolean(i);
        return BoundFunction{.type = TypeKind::Boolean, .form = form};
    };
}

/// The arguments from `first` on are tests and results in turn, and then perhaps an ELSE.
DataType takeResults(Call& call, size_t first) {
    std::vector<size_t> results = call.indexes(first + 1, 2);
    if ((call.size() - first) % 2 == 1)
        results.push_back(call.size() - 1);
    return call.takeCommonType(results);
}

BoundFunction bindWhen(Call& call) {
    call.requireCount(2, Call::anyNumber);
    for (size_t i = 0; i + 1 < call.size(); i += 2)
        call.takeBoolean(i);
    return {.type = takeResults(call, 0), .form = Form::When};
}

BoundFunction bindCase(Call& call) {
    call.requireCount(3, Call::anyNumber);
    std::vector<size_t> compared{0};
    for (size_t i = 1; i + 1 < call.size(); i += 2)
        compared.push_back(i);
    return {takeResults(call, 1), equalityKernel(call.takeCommonType(compared)), Form::Case};
}

BoundFunction bindCoalesce(Call& call) {
    call.requireCount(1, Call::anyNumber);
    return {.type = call.takeCommonType(call.indexes()), .form = Form::Coalesce};
}

BoundFunction bindNullIf(Call& call) {
    call.requireCount(2);
    const DataType type = call.type(0);
    const std::optional<DataType> compared = comparedType(type, call.type(1));
    if (!compared)
        call.refuse(1, "comparable with the first");
    call.convert(1, *compared);
    return {type, [compared = *compared, equal = equalityKernel(*compared)](const Batch& arguments,
                                                                            Column& result) {
                const Batch pair{{share(castColumn(arguments.columns[0], compared)), arguments.columns[1]},
                                 arguments.rows};
                const Column same = runKernel(equal, pair, TypeKind::Boolean);
                std::vector<uint32_t> rows(arguments.rows);
                for (uint32_t row = 0; row < rows.size(); ++row)
                    rows[row] = !same.isNull(row) && same.values<int64_t>()[row]
                                    ? noRow
                                    : row & rowMask(arguments[0]);
                result = arguments[0].gather(rows);
            }};
}

BoundFunction bindAssert(Call& call) {
    call.requireCount(1);
    call.takeBoolean(0);
    const auto check = [](Row& row) -> Item {
        if (!row[0] || !row.as<int64_t>(0))
            throw executionError("The condition of assert_true() is not true for some row.");
        return std::nullopt;
    };
    return {TypeKind::Void, itemKernel(Nulls::AreSeen, check)};
}

} // namespace

void addConditionals(Registry& registry) {
    registry.addOperator("and", "a AND b",
                         "True if both are true, false if either is false, and otherwise NULL.",
                         connective(Form::And));
    registry.addOperator("or", "a OR b",
                         "True if either is true, false if both are false, and otherwise NULL.",
                         connective(Form::Or));
    registry.addOperator("not", "NOT a", "True for false, false for true, and NULL for NULL.",
                         rowwise([](bool value) noexcept { return !value; }));
    registry.addAlias("!", "not");
    registry.addOperator("when", "CASE WHEN condition THEN result ... [ELSE result] END",
                         "The result of the first condition that is true.", bindWhen);
    registry.addOperator("case", "CASE value WHEN match THEN result ... [ELSE result] END",
                         "The result of the first match that equals the value.", bindCase);
    registry.add("if(condition, then, else)",
                 "`then` if the condition is true; `else` if it is false or NULL.", [](Call& call) {
                     call.requireCount(3);
                     return bindWhen(call);
                 });
    registry.add("coalesce(a, b, ...)", "The first value that is not NULL.", bindCoalesce);
    registry.add("nvl(value, default)", "The value, or the default if it is NULL.", [](Call& call) {
        call.requireCount(2);
        return bindCoalesce(call);
    });
    registry.add("nullif(a, b)", "NULL if a equals b, and otherwise a.", bindNullIf);
    registry.add("assert_true(condition)", "NULL if the condition is true; otherwise it fails the query.",
                 bindAssert);
}

} // namespace skep
