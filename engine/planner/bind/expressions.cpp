#include "planner/bind/expressions.h"

#include "planner/bind/grouping.h"
#include "planner/bind/literals.h"
#include "planner/bind/names.h"
#include "planner/bind/subqueries.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace skep::binding {
namespace {

/// Where only truth counts, a subquery need not tell NULL from false.
enum class Use { Value, Condition };

const std::shared_ptr<const Macro>* findMacro(const Macros* macros, const std::string& name) {
    if (!macros)
        return nullptr;
    auto found = macros->find(name);
    return found == macros->end() ? nullptr : &found->second;
}

Use useOfArgument(const sql::Call& call, size_t index, Use use) {
    if (call.name == "and" || call.name == "or")
        return use;
    const bool condition = (call.name == "when" && index % 2 == 0 && index + 1 < call.arguments.size()) ||
                           (call.name == "if" && index == 0);
    return condition ? Use::Condition : Use::Value;
}

bool isComparison(std::string_view name) {
    constexpr std::array<std::string_view, 7> names{"=", "<>", "<", "<=", ">", ">=", "<=>"};
    return std::ranges::count(names, name) > 0;
}

/// Hive compares a BIGINT with a STRING as DOUBLEs, in which long ids run together.
void checkTypeSafety(const Settings& settings, const Expr& number, const Expr& other, Span span) {
    if (number.type != TypeKind::BigInt || other.kind == Expr::Kind::Literal)
        return;
    const bool refused =
        other.type == TypeKind::String
            ? settings.strictCheck("hive.strict.checks.type.safety")
            : other.type == TypeKind::Double && settings.text("hive.mapred.mode") == "strict";
    if (refused)
        throw semanticError(fmt::format("Comparing a BIGINT with a {} can lose digits, so Hive's strict "
                                        "checks refuse it. CAST one side to the other's type, or SET "
                                        "hive.mapred.mode=nonstrict.",
                                        upperCase(other.type.name())),
                            span);
}

class ExpressionBinder {
public:
    ExpressionBinder(Block& block, const Clause& clause)
        : block_(block), binding_(block.binding), clause_(clause) {}

    /// The result may still read columns that the block has grouped away.
    ExprPtr bind(const sql::Expression& syntax, Use use = Use::Value) {
        if (auto computed = block_.computed.find(&syntax); computed != block_.computed.end())
            return computed->second;
        const Binding::Level level(binding_, syntax.span);
        binding_.spend(1, syntax.span);
        const Span span = binding_.place(syntax.span);
        if (const auto* constant = syntax.as<sql::Literal>())
            return bindLiteral(*constant, span);
        if (const auto* identifier = syntax.as<sql::Identifier>())
            return bindName(identifier->name);
        if (const auto* member = syntax.as<sql::Member>())
            return bindMember(*member, syntax.span);
        if (const auto* call = syntax.as<sql::Call>())
            return bindCall(*call, span, use);
        if (const auto* conversion = syntax.as<sql::Cast>())
            return cast(bind(*conversion->value), conversion->type, span);
        if (const auto* interval = syntax.as<sql::Interval>())
            return bindInterval(*interval, span);
        if (const auto* subquery = syntax.as<sql::Subquery>())
            return bindSubquery(*subquery, span, use);
        throw semanticError("'*' stands only in a select list, or as the argument of a function.", span);
    }

    Exprs arguments(const sql::Call& call, Use use = Use::Value) {
        Exprs exprs;
        exprs.reserve(call.arguments.size());
        for (size_t i = 0; i < call.arguments.size(); ++i) {
            const sql::Expression& argument = *call.arguments[i];
            if (const auto* star = argument.as<sql::Star>())
                appendStar(exprs, *star, argument.span);
            else
                exprs.push_back(bind(argument, useOfArgument(call, i, use)));
        }
        return exprs;
    }

private:
    /// A macro being expanded. An argument is bound where its parameter is used, so that its copies count
    /// towards the statement's limits.
    struct Expansion {
        const Macro& macro;
        const sql::Call& call;
        const Expansion* caller;
        std::optional<Span> callerPlace;
    };

    void appendStar(Exprs& exprs, const sql::Star& star, Span span) {
        for (NamedValue& column : expandStar(block_, star, span))
            exprs.push_back(std::move(column.value));
    }

    ExprPtr findName(const sql::Name& name) {
        if (expansion_)
            return bindParameter(name);
        if (ExprPtr aliased = clause_.alias ? clause_.alias(name) : nullptr)
            return aliased;
        if (name.text == "grouping__id" && block_.grouping && block_.grouping->setId)
            return block_.grouping->setId;
        return findColumn(block_, "", name.text, name.span);
    }

    ExprPtr bindName(const sql::Name& name) {
        if (ExprPtr found = findName(name))
            return found;
        if (name.text == "grouping__id")
            throw semanticError("GROUPING__ID needs GROUPING SETS, ROLLUP or CUBE.",
                                binding_.place(name.span));
        throw unknownColumn(block_, "", name.text, clause_.name, binding_.place(name.span));
    }

    /// The table that `t` or `database.t` names before a dot, or null.
    const sql::Name* tableNamedBy(const sql::Expression& object) const {
        const sql::Name* name = nullptr;
        if (const auto* identifier = object.as<sql::Identifier>()) {
            name = &identifier->name;
        } else if (const auto* member = object.as<sql::Member>()) {
            const auto* database = member->object->as<sql::Identifier>();
            if (database && isTable(block_, member->name.text) && !isTable(block_, database->name.text) &&
                binding_.context.catalog.findTable(database->name.text, member->name.text))
                name = &member->name;
        }
        return name && !expansion_ && isTable(block_, name->text) ? name : nullptr;
    }

    ExprPtr bindMember(const sql::Member& member, Span written) {
        const Span span = binding_.place(written);
        const sql::Name* table = tableNamedBy(*member.object);
        if (ExprPtr column = table ? findColumn(block_, table->text, member.name.text, written) : nullptr)
            return column;
        const auto* identifier = member.object->as<sql::Identifier>();
        ExprPtr object = identifier ? findName(identifier->name) : table ? nullptr : bind(*member.object);
        if (table && (!object || !object->type.isNested()))
            throw unknownColumn(block_, table->text, member.name.text, clause_.name, span);
        if (!object)
            throw unknownTable(block_, identifier->name.text, binding_.place(member.object->span));
        return fieldOf(std::move(object), member.name.text, span);
    }

    ExprPtr bindInterval(const sql::Interval& interval, Span span) {
        using Unit = sql::Interval::Unit;
        constexpr std::array units{"year", "month", "day", "hour", "minute", "second"};
        ExprPtr amount = bind(*interval.amount);
        const bool months = interval.unit == Unit::YearToMonth;
        ExprPtr value =
            months || interval.unit == Unit::DayToSecond
                ? convert(amount, months ? TypeKind::IntervalYearMonth : TypeKind::IntervalDayTime)
                : binding_.call("internal_interval", {text(units[static_cast<int>(interval.unit)]), amount},
                                span);
        if (amount->kind != Expr::Kind::Literal || isNull(amount->value))
            return value;
        ExprPtr constant = constantOf(value);
        if (isNull(constant->value))
            throw semanticError("This is not an interval. Write INTERVAL '3' DAY, INTERVAL '1-2' YEAR TO "
                                "MONTH or INTERVAL '1 02:03:04' DAY TO SECOND.",
                                span);
        return constant;
    }

    ExprPtr bindSubquery(const sql::Subquery& subquery, Span span, Use use) {
        if (!block_.rows)
            throw semanticError(fmt::format("A subquery cannot stand in {}.", clause_.name), span);
        return joinSubquery(block_, subquery, clause_, use == Use::Condition, span);
    }

    ExprPtr bindCall(const sql::Call& call, Span span, Use use) {
        const Macros* macros = expansion_ ? &expansion_->macro.callees : binding_.context.macros;
        const auto* macro = findMacro(macros, call.name);
        if (macro && !call.over && !call.distinct)
            return expand(**macro, call, span);
        checkIsScalar(call, span);

        Exprs exprs = arguments(call, use);
        if (call.star)
            appendStar(exprs, {}, {span.end, span.end});
        if (call.name == "grouping")
            return bindGroupingFunction(block_, exprs, span);
        if (exprs.size() == 2 && isComparison(call.name) && clause_.name != onClause) {
            checkTypeSafety(binding_.context.settings, *exprs[0], *exprs[1], span);
            checkTypeSafety(binding_.context.settings, *exprs[1], *exprs[0], span);
        }
        const bool signedNumber = call.name == "negative" && exprs.size() == 1 &&
                                  exprs[0]->kind == Expr::Kind::Literal && exprs[0]->type.isNumeric();
        ExprPtr result = binding_.call(call.name, std::move(exprs), span);
        return signedNumber ? constantOf(result) : result;
    }

    /// The aggregates and window functions that are in their right place have been computed already.
    void checkIsScalar(const sql::Call& call, Span span) const {
        const auto help = findFunction(call.name, binding_.context.functions);
        const FunctionKind kind = help ? help->kind : FunctionKind::Scalar;
        std::string problem;
        if (call.over)
            problem = fmt::format("is a window function, which cannot stand in {}. Compute it in a subquery, "
                                  "or filter on it with QUALIFY",
                                  clause_.name);
        else if (kind == FunctionKind::Window)
            problem = "needs an OVER clause";
        else if (kind == FunctionKind::Aggregate)
            problem = fmt::format("is an aggregate, which cannot stand in {}{}", clause_.name,
                                  clause_.name == "WHERE" ? ". Filter on it with HAVING" : "");
        else if (kind == FunctionKind::Table)
            problem = "makes rows, so it must be alone in the select list, or in a LATERAL VIEW";
        else if (help && (call.distinct || call.filter || call.ignoreNulls))
            problem = "is no aggregate, so it takes no DISTINCT, FILTER or IGNORE NULLS";
        if (!problem.empty())
            throw semanticError(fmt::format("{}() {}.", call.name, problem), span);
    }

    ExprPtr expand(const Macro& macro, const sql::Call& call, Span span) {
        const size_t wanted = macro.definition.parameters.size();
        if (call.arguments.size() != wanted || call.star)
            throw semanticError(fmt::format("Macro {} takes {} argument{}, not {}.", call.name, wanted,
                                            wanted == 1 ? "" : "s", call.arguments.size()),
                                span);
        const Binding::Level level(binding_, span, Binding::Level::Kind::Expansion);
        const Expansion expansion{macro, call, expansion_, binding_.borrowedAt};
        const Override inMacro(expansion_, &expansion);
        const Override borrowed(binding_.borrowedAt, span);
        return bind(*macro.definition.body);
    }

    ExprPtr bindParameter(const sql::Name& name) {
        const Expansion& expansion = *expansion_;
        const Schema& parameters = expansion.macro.definition.parameters;
        const auto parameter = std::ranges::find(parameters, name.text, &Field::name);
        const sql::Expression& argument = *expansion.call.arguments.at(parameter - parameters.begin());
        const Override inCaller(expansion_, expansion.caller);
        const Override borrowed(binding_.borrowedAt, expansion.callerPlace);
        return convert(bind(argument), parameter->type);
    }

    Block& block_;
    Binding& binding_;
    const Clause& clause_;
    const Expansion* expansion_ = nullptr;
};

} // namespace

ExprPtr bindExpression(Block& block, const sql::Expression& syntax, const Clause& clause) {
    return overGroups(block, ExpressionBinder(block, clause).bind(syntax));
}

ExprPtr bindCondition(Block& block, const sql::Expression& syntax, const Clause& clause) {
    const ExprPtr condition = overGroups(block, ExpressionBinder(block, clause).bind(syntax, Use::Condition));
    if (condition->type != TypeKind::Boolean && condition->type != TypeKind::Void)
        throw semanticError(
            fmt::format("{} needs a condition, but this has type {}. Compare it with something.", clause.name,
                        upperCase(condition->type.name())),
            block.binding.place(syntax.span));
    return convert(condition, TypeKind::Boolean);
}

Exprs bindArguments(Block& block, const sql::Call& call, const Clause& clause) {
    Exprs exprs = ExpressionBinder(block, clause).arguments(call);
    for (ExprPtr& expr : exprs)
        expr = overGroups(block, expr);
    return exprs;
}

SortKey sortKey(ExprPtr expr, const sql::OrderItem& item) {
    return {std::move(expr), item.ascending, item.nullsFirst.value_or(item.ascending)};
}

bool isCallOf(const Binding& binding, const sql::Expression& syntax, FunctionKind kind) {
    const auto* call = syntax.as<sql::Call>();
    if (!call || call->over || findMacro(binding.context.macros, call->name))
        return false;
    const auto help = findFunction(call->name, binding.context.functions);
    return help && help->kind == kind;
}

} // namespace skep::binding
