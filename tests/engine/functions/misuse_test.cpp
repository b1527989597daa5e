#include "expr/build.h"
#include "expr/evaluator.h"
#include "support/workbench.h"
#include "types/text_form.h"

#include <gmock/gmock.h>

#include <random>

namespace skep::test {
namespace {

using testing::HasSubstr;

Exprs awkwardValues() {
    const auto of = [](std::string_view text, const DataType& type) {
        return literal(parseValue(text, type), type);
    };
    using enum TypeKind;
    Exprs values{literal({}, Void),
                 literal({}, String),
                 literal({}, Int),
                 of("true", Boolean),
                 of("0", Int),
                 of("2", Int),
                 of("-1", TinyInt),
                 of("-2147483648", Int),
                 of("9223372036854775807", BigInt),
                 of("-9223372036854775808", BigInt),
                 of("0.5", Double),
                 of("NaN", Double),
                 of("-1e308", Double),
                 of("-0.5", DataType::decimal(38, 38)),
                 of(std::string(38, '9'), DataType::decimal(38, 0)),
                 of("", String),
                 of("é", String),
                 of("\x80\xff%", String),
                 of("2013-07-21", String),
                 of("ab", DataType::fixedChar(3)),
                 of("AAAA", Binary),
                 of("0001-01-01", Date),
                 of("9999-12-31 23:59:59.9", Timestamp),
                 of("-1-1", IntervalYearMonth),
                 of("1 0:0:0", IntervalDayTime)};
    const ExprPtr structure = call("struct", {values[5], values[1]});
    for (const ExprPtr& nested :
         {structure, call("array", {structure, values[0]}), call("array", {}),
          call("array", {values[5], values[0]}), call("map", {values[16], values[0]})})
        values.push_back(nested);
    return values;
}

/// Binds and runs a call, and prints its result.
void run(const FunctionHelp& function, const Exprs& arguments) {
    const Batch oneRow{.rows = 1};
    std::string text;
    if (function.kind == FunctionKind::Aggregate) {
        const AggregateCall bound = aggregateCall(function.name, arguments, false);
        const std::unique_ptr<Accumulator> accumulator = bound.makeAccumulator();
        const std::array<uint32_t, 1> group{};
        accumulator->grow(1);
        accumulator->add(group, Evaluator(bound.arguments, {}).evaluate(oneRow).columns);
        accumulator->merge(group, accumulator->partials(group));
        appendRows(text, {{share(accumulator->results(group))}, 1});
    } else if (function.kind == FunctionKind::Table) {
        const GeneratorCall bound = generatorCall(function.name, arguments);
        std::vector<uint32_t> origins;
        appendRows(text,
                   bound.makeGenerator()->generate(Evaluator(bound.arguments, {}).evaluate(oneRow), origins));
    } else {
        const ExprPtr expr = call(function.name, arguments);
        text = explainExpr(*expr, {}) + toText(evaluateConstant(expr), expr->type);
    }
}

TEST(FunctionMisuse, AnyArgumentsGiveAValueOrAnError) {
    const Exprs values = awkwardValues();
    std::mt19937 random(1);
    size_t refused = 0, tried = 0;
    for (const FunctionHelp& function : listFunctions()) {
        for (int attempt = 0; attempt < 200; ++attempt, ++tried) {
            Exprs arguments(attempt == 0 ? 0 : 1 + random() % 3);
            for (ExprPtr& argument : arguments)
                argument = values[random() % values.size()];
            try {
                run(function, arguments);
            } catch (const Error&) {
                ++refused;
            } catch (const std::exception& other) {
                ADD_FAILURE() << function.name << ": " << other.what();
            }
        }
    }
    EXPECT_GT(tried - refused, tried / 10);
}

TEST(FunctionMisuse, MessagesNameTheCause) {
    Workbench bench;
    EXPECT_THAT(bench.error("SELECT substring_idx('a', '.', 1)"),
                HasSubstr("Did you mean 'substring_index'?"));
    EXPECT_THAT(bench.error("SELECT substr('a')"),
                HasSubstr("substr(text, start[, length]) takes 2 or 3 arguments, not 1"));
    EXPECT_THAT(bench.error("SELECT date_add('2013-07-21', 'x')"),
                HasSubstr("Argument 2 of date_add(date, days) must be an integer"));
    EXPECT_THAT(bench.error("SELECT DATE '2013-07-21' + 1"), HasSubstr("date_add"));
    EXPECT_THAT(bench.error("SELECT 'a' RLIKE '[a'"), HasSubstr("'[a' is not a valid regular expression"));
    EXPECT_THAT(bench.error("SELECT repeat('ab', 2000000000)"), HasSubstr("256 MB"));
    EXPECT_THAT(bench.error("SELECT reflect('java.lang.Math', 'abs', 1)"), HasSubstr("no Java"));
}

} // namespace
} // namespace skep::test
