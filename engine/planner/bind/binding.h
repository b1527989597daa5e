#pragma once

#include "planner/bind/binder.h"

#include <utility>

namespace skep::binding {

/// A change to a query's text that spells out what one of its names meant.
struct Spelling {
    uint32_t end = 0;
    std::string text;
};

/// What lasts while one statement is bound, and the limits on its size.
class Binding {
public:
    explicit Binding(const BindContext& context) : context(context), database(context.functions.database) {}

    const BindContext& context;
    std::string database;        // where tables without a database are found
    std::vector<TablePtr> views; // those expanded so far
    int subqueries = 0;          // that have been given an alias

    /// While the text of a view or a macro is bound: where the statement uses it.
    std::optional<Span> borrowedAt;

    /// By their start in the text. They are only collected if this is set.
    std::optional<std::map<uint32_t, Spelling>> spellings;

    Attribute newColumn(std::string name, DataType type) {
        return {nextColumn_++, std::move(name), std::move(type)};
    }

    /// The place in the statement to which a piece of syntax belongs.
    Span place(Span span) const { return borrowedAt.value_or(span); }

    ExprPtr call(std::string_view name, Exprs arguments, Span span = {}) const {
        return skep::call(name, std::move(arguments), context.functions, span);
    }

    /// The conjunction of conditions; null if there is none.
    ExprPtr allOf(Exprs conditions) const;

    /// Records the full spelling of the text in `span`: a list of names, each with its qualifier or none.
    void spell(Span span, const std::vector<std::pair<std::string, std::string>>& names);

    logical::Statement finish(std::vector<logical::NodePtr> roots, logical::NodePtr shared = nullptr);

    /// Counts the terms that expansions add to the statement, and refuses too many.
    void spend(size_t terms, Span span);

    /// Marks one level of recursion for as long as it lives, and refuses too many.
    class Level {
    public:
        enum class Kind { Written, Expansion };

        Level(Binding& binding, Span span, Kind kind = Kind::Written);
        Level(const Level&) = delete;
        ~Level();

    private:
        Binding& binding_;
        bool expansion_;
    };

private:
    ColumnId nextColumn_ = 0;
    int levels_ = 0;
    int expansions_ = 0;
    size_t expandedTerms_ = 0;
};

/// What a query block counts for in Binding::spend, beside its columns and expressions.
constexpr size_t termsPerBlock = 200;

/// Gives a variable another value until the end of the scope.
template <class T>
class Override {
public:
    Override(T& variable, std::type_identity_t<T> value)
        : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
    Override(const Override&) = delete;
    ~Override() { variable_ = std::move(saved_); }

private:
    T& variable_;
    T saved_;
};

} // namespace skep::binding
