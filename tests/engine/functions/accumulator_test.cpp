#include "expr/build.h"
#include "expr/evaluator.h"
#include "types/text_form.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace skep {
namespace {

const Attributes input{{1, "n", TypeKind::Int}};

std::vector<AggregateCall> everyKindOfAggregate() {
    const ExprPtr n = columnRef(input[0]), half = literal(0.5, TypeKind::Double),
                  three = literal(int64_t{3}, TypeKind::Int);
    const ExprPtr text = cast(n, TypeKind::String), money = cast(n, DataType::decimal(10, 2)),
                  square = call("*", {n, n});
    const std::pair<const char*, Exprs> calls[] = {
        {"count", {n}},
        {"sum", {n}},
        {"sum", {money}},
        {"avg", {n}},
        {"avg", {money}},
        {"min", {text}},
        {"max", {call("array", {n})}},
        {"var_samp", {n}},
        {"corr", {n, square}},
        {"regr_sxx", {n, square}},
        {"collect_list", {n}},
        {"collect_set", {text}},
        {"percentile", {n, half}},
        {"percentile_approx", {n, half}},
        {"ngrams", {call("array", {text, text, text}), three, three}}};
    std::vector<AggregateCall> all;
    for (const auto& [name, arguments] : calls)
        all.push_back(aggregateCall(name, arguments, false));
    return all;
}

constexpr std::array<uint32_t, 3> allGroups{0, 1, 2};

std::unique_ptr<Accumulator> fold(const AggregateCall& call, const Batch& rows, RowList groups) {
    std::unique_ptr<Accumulator> accumulator = call.makeAccumulator();
    accumulator->grow(allGroups.size());
    accumulator->add(groups, Evaluator(call.arguments, input).evaluate(rows).columns);
    return accumulator;
}

/// Doubles are cut to six places, since merging changes their last digits.
std::string printed(const Accumulator& accumulator) {
    const Batch results{{share(accumulator.results(allGroups))}, allGroups.size()};
    const Attribute column{1, "result", results[0].type()};
    const ExprPtr value = columnRef(column);
    std::string text;
    appendRows(
        text,
        Evaluator({column.type == TypeKind::Double ? cast(value, DataType::decimal(20, 6)) : value}, {column})
            .evaluate(results));
    return text;
}

RC_GTEST_PROP(Accumulator, MergingPartialsEqualsOnePass, ()) {
    Column numbers(TypeKind::Int);
    std::vector<uint32_t> groups;
    for (int rows = *rc::gen::inRange(0, 15); rows > 0; --rows) {
        const int64_t number = *rc::gen::inRange(-5, 12);
        numbers.appendValue(number == -5 ? Value() : Value(number));
        groups.push_back(*rc::gen::elementOf(allGroups));
    }
    const Batch rows{{share(std::move(numbers))}, groups.size()};
    const size_t cut = *rc::gen::inRange<size_t>(0, rows.rows + 1);
    static const std::vector<AggregateCall> calls = everyKindOfAggregate();
    for (const AggregateCall& call : calls) {
        const std::unique_ptr<Accumulator> merged = fold(call, rows.slice(0, 0), {});
        merged->merge(allGroups,
                      fold(call, rows.slice(0, cut), RowList(groups).first(cut))->partials(allGroups));
        merged->merge(
            allGroups,
            fold(call, rows.slice(cut, rows.rows - cut), RowList(groups).subspan(cut))->partials(allGroups));
        RC_ASSERT(call.name + printed(*merged) == call.name + printed(*fold(call, rows, groups)));
    }
}

TEST(Accumulator, AnApproximatePercentileOfManyValuesIsClose) {
    constexpr int64_t count = 50'000;
    Column numbers(TypeKind::Int, count);
    for (int64_t i = 0; i < count; ++i)
        numbers.values<int64_t>()[i] = i * 7919 % count;
    const AggregateCall call = aggregateCall(
        "percentile_approx",
        {columnRef(input[0]), literal(0.9, TypeKind::Double), literal(int64_t{1000}, TypeKind::Int)}, false);
    const Column results =
        fold(call, {{share(std::move(numbers))}, count}, std::vector<uint32_t>(count))->results(allGroups);
    EXPECT_NEAR(results.values<double>()[0], 0.9 * count, 0.002 * count);
}

} // namespace
} // namespace skep
