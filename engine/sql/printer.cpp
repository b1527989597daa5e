#include "sql/printer.h"

#include <fmt/core.h>

#include <array>

namespace skep::sql {
namespace {

template <class Enum, size_t N>
std::string_view nameOf(Enum value, const std::array<const char*, N>& names) {
    return names[static_cast<size_t>(value)];
}

class Printer {
public:
    std::string text;

    /// Prints a label, and its children one level below it. A child that is left out prints nothing.
    template <class... Children>
    void node(std::string_view label, const Children&... children) {
        text.append(3 * depth_, ' ').append(label) += '\n';
        ++depth_;
        (print(children), ...);
        --depth_;
    }

    /// A node that is there only if it has something in it.
    template <class Child>
    struct Clause {
        std::string_view label;
        const Child& child;
    };

    template <class Child>
    static Clause<Child> clause(std::string_view label, const Child& child) {
        return {label, child};
    }

    template <class Child>
    void print(const Clause<Child>& clause) {
        const size_t before = text.size();
        node(clause.label, clause.child);
        if (text.find('\n', before) + 1 == text.size())
            text.resize(before);
    }

    template <class T>
    void print(const std::vector<T>& items) {
        for (const T& item : items)
            print(item);
    }

    template <class T>
    void print(const std::optional<T>& item) {
        if (item)
            print(*item);
    }

    template <class T>
    void print(const std::shared_ptr<const T>& item) {
        if (item)
            print(*item);
    }

    template <class... T>
    void print(const std::variant<T...>& item) {
        std::visit([this](const auto& held) { this->print(held); }, item);
    }

    void print(std::string_view word) {
        if (!word.empty())
            node(word);
    }

    void print(const std::string& word) { print(std::string_view(word)); }
    void print(const Name& name) { print(name.written); }
    void print(const Text& quoted) { print(Literal{Literal::Kind::String, quoted.value}); }
    void print(const TableName& name) { node("TOK_TABNAME", name.parts); }
    void print(const Expression& expression) { print(expression.node); }
    void print(const Identifier& identifier) { node("TOK_TABLE_OR_COL", identifier.name); }
    void print(const Member& member) { node(".", member.object, member.name); }
    void print(const Star& star) { node("TOK_ALLCOLREF", star.qualifier); }
    void print(const Cast& cast) { node("TOK_CAST", cast.type.name(), cast.value); }

    void print(const Literal& literal) {
        if (literal.kind < Literal::Kind::String) {
            node(literal.kind == Literal::Kind::Null ? "TOK_NULL" : literal.text);
            return;
        }
        std::string quoted = literal.kind == Literal::Kind::String ? "'"
                             : literal.kind == Literal::Kind::Date ? "DATE '"
                                                                   : "TIMESTAMP '";
        for (const char c : literal.text)
            quoted += c >= 0 && c < ' '        ? fmt::format("\\{:03o}", c)
                      : c == '\'' || c == '\\' ? std::string{'\\', c}
                                               : std::string{c};
        node(quoted + "'");
    }

    void print(const Interval& interval) {
        constexpr std::array units{"YEAR",   "MONTH",  "DAY",        "HOUR",
                                   "MINUTE", "SECOND", "YEAR_MONTH", "DAY_TIME"};
        node(fmt::format("TOK_INTERVAL_{}", nameOf(interval.unit, units)), interval.amount);
    }

    void print(const Call& call) {
        const bool symbol = call.name.front() < 'a' || call.name.front() > 'z';
        if (symbol || call.name == "and" || call.name == "or" || call.name == "not")
            node(call.name, call.arguments);
        else
            node(call.star       ? "TOK_FUNCTIONSTAR"
                 : call.distinct ? "TOK_FUNCTIONDI"
                                 : "TOK_FUNCTION",
                 call.name, call.arguments, flag(call.ignoreNulls, "TOK_IGNORE_NULLS"),
                 clause("TOK_WHERE", call.filter), call.over);
    }

    void print(const Subquery& subquery) {
        const char* in = subquery.comparison == "=" ? "in" : subquery.comparison.c_str();
        node("TOK_SUBQUERY_EXPR", nameOf(subquery.kind, std::array{"", "exists", in}), subquery.query,
             subquery.value);
    }

    void print(const OrderItem& item) {
        node(item.ascending ? "TOK_TABSORTCOLNAMEASC" : "TOK_TABSORTCOLNAMEDESC", item.expression,
             flag(item.nullsFirst == true, "TOK_NULLS_FIRST"),
             flag(item.nullsFirst == false, "TOK_NULLS_LAST"));
    }

    void print(const Frame::Bound& bound) {
        constexpr std::array kinds{"unbounded preceding", "preceding", "current row", "following",
                                   "unbounded following"};
        node(nameOf(bound.kind, kinds), bound.amount ? std::to_string(bound.amount) : "");
    }

    void print(const Frame& frame) {
        node(frame.range ? "TOK_WINDOWVALUES" : "TOK_WINDOWRANGE", frame.start, frame.end);
    }

    void print(const WindowSpec& spec) {
        node("TOK_WINDOWSPEC", spec.base, clause("TOK_DISTRIBUTEBY", spec.partitionBy),
             clause("TOK_ORDERBY", spec.orderBy), spec.frame);
    }

    void print(const TableSample& sample) {
        if (sample.kind == TableSample::Kind::Bucket)
            node("TOK_TABLEBUCKETSAMPLE", std::to_string(sample.bucket), std::to_string(sample.buckets),
                 sample.on);
        else
            node("TOK_TABLESPLITSAMPLE",
                 nameOf(sample.kind, std::array{"", "TOK_PERCENT", "TOK_LENGTH", "TOK_ROWCOUNT"}),
                 fmt::format("{}", sample.amount));
    }

    void print(const NamedTable& table) {
        print(table.name);
        print(table.sample);
    }

    void print(const LateralView& view) {
        node(view.outer ? "TOK_LATERAL_VIEW_OUTER" : "TOK_LATERAL_VIEW", view.call, view.columns,
             clause("TOK_TABALIAS", view.alias));
    }

    void print(const TableReference& table) {
        node(std::holds_alternative<QueryPtr>(table.source) ? "TOK_SUBQUERY" : "TOK_TABREF", table.source,
             table.alias, clause("TOK_TABCOLNAME", table.columns), table.lateralViews);
    }

    void print(const Join& join) {
        constexpr std::array kinds{"",          "CROSS",    "LEFTOUTER", "RIGHTOUTER",
                                   "FULLOUTER", "LEFTSEMI", "LEFTANTI"};
        node(fmt::format("TOK_{}JOIN", nameOf(join.kind, kinds)), join.right, join.on,
             clause("TOK_USING", join.usingColumns), join.lateralViews);
    }

    void print(const FromClause& from) { node("TOK_FROM", from.first, from.joins); }
    void print(const Hint& hint) { node("TOK_HINT", hint.name, clause("TOK_HINTARGLIST", hint.arguments)); }
    void print(const SelectItem& item) { node("TOK_SELEXPR", item.expression, item.aliases); }
    void print(const ColumnDefinition& column) {
        node("TOK_TABCOL", column.name, column.type ? column.type->name() : "");
    }
    void print(const Transform& transform) { node("TOK_TRANSFORM", transform.command, transform.columns); }
    void print(const NamedWindow& window) { node("TOK_WINDOWDEF", window.name, window.spec); }

    void print(const GroupBy& group) {
        constexpr std::array kinds{"TOK_GROUPBY", "TOK_ROLLUP_GROUPBY", "TOK_CUBE_GROUPBY",
                                   "TOK_GROUPING_SETS"};
        node(nameOf(group.kind, kinds), group.keys);
        each("TOK_GROUPING_SETS_EXPRESSION", group.sets);
    }

    void print(const Select& select) {
        print(select.from);
        print(select.lateralViews);
        node(select.distinct ? "TOK_SELECTDI" : "TOK_SELECT", select.hints, select.items, select.transform);
        print(clause("TOK_WHERE", select.where));
        print(select.groupBy);
        print(clause("TOK_HAVING", select.having));
        print(select.windows);
        print(clause("TOK_QUALIFY", select.qualify));
    }

    void print(const Values& values) {
        node("TOK_VALUES_TABLE");
        each("TOK_VALUE_ROW", values.rows);
    }

    void print(const SetOperation& operation) {
        node(fmt::format("TOK_{}{}", nameOf(operation.kind, std::array{"UNION", "INTERSECT", "EXCEPT"}),
                         operation.all ? "ALL" : "DISTINCT"),
             operation.inputs);
    }

    void print(const CommonTable& table) {
        node("TOK_SUBQUERY", table.query, table.name, clause("TOK_TABCOLNAME", table.columns));
    }

    void print(const LimitClause& limit) {
        node("TOK_LIMIT", limit.offset ? std::to_string(limit.offset) : "", std::to_string(limit.rows));
    }

    void print(const Query& query) {
        node("TOK_QUERY", clause("TOK_CTE", query.with), query.body, clause("TOK_ORDERBY", query.orderBy),
             clause("TOK_CLUSTERBY", query.clusterBy), clause("TOK_DISTRIBUTEBY", query.distributeBy),
             clause("TOK_SORTBY", query.sortBy), query.limit);
    }

    void print(const PartitionTerm& term) {
        node("TOK_PARTVAL", term.column, term.value ? std::optional(Text{*term.value}) : std::nullopt);
    }

    void print(const TableTarget& target) {
        node(target.overwrite ? "TOK_DESTINATION" : "TOK_INSERT_INTO", target.table,
             clause("TOK_PARTSPEC", target.partition.terms), clause("TOK_TABCOLNAME", target.columns));
    }

    void print(const DirectoryTarget& target) { node("TOK_DIR", target.path); }
    void print(const InsertBranch& branch) { node("TOK_INSERT", branch.target, branch.query); }

private:
    static std::string_view flag(bool set, std::string_view label) { return set ? label : ""; }

    /// Adds children to the node that was printed last.
    void each(std::string_view label, const std::vector<Expressions>& lists) {
        ++depth_;
        for (const Expressions& list : lists)
            node(label, list);
        --depth_;
    }

    size_t depth_ = 0;
};

} // namespace

std::string printTree(const Statement& statement) {
    Printer printer;
    const auto* command = std::get_if<Command>(&statement.node);
    if (const auto* query = std::get_if<QueryPtr>(&statement.node))
        printer.print(*query);
    else if (const auto* insert = std::get_if<Insert>(&statement.node))
        printer.node("TOK_QUERY", Printer::clause("TOK_CTE", insert->with), insert->from, insert->branches);
    else if (const auto* create = std::get_if<CreateTable>(command))
        printer.node("TOK_CREATETABLE", create->name, create->query);
    return std::move(printer.text);
}

} // namespace skep::sql
