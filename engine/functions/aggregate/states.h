#pragma once

#include "functions/bound.h"

namespace skep {

/// An accumulator with one State a group, side by side. `Logic` says what the function does:
///
///     using State = ...;
///     void add(State* states, RowList groups, Columns arguments) const;
///     void merge(State* states, RowList groups, const Column& partials) const;
///     void partial(const State&, Column& out, size_t row) const;
///     void result(const State&, Column& out, size_t row) const;
template <class Logic>
class StateAccumulator final : public Accumulator {
public:
    StateAccumulator(Logic logic, DataType type, DataType partialType)
        : logic_(std::move(logic)), type_(std::move(type)), partialType_(std::move(partialType)) {}

    void grow(size_t groups) override {
        if (groups > states_.size())
            states_.resize(groups);
    }

    void add(RowList groups, std::span<const ColumnPtr> arguments) override {
        logic_.add(states_.data(), groups, arguments);
    }

    void merge(RowList groups, const Column& partials) override {
        logic_.merge(states_.data(), groups, partials);
    }

    Column partials(RowList groups) const override {
        Column out(partialType_, groups.size());
        for (size_t row = 0; row < groups.size(); ++row)
            logic_.partial(states_[groups[row]], out, row);
        return out;
    }

    Column results(RowList groups) const override {
        Column out(type_, groups.size());
        for (size_t row = 0; row < groups.size(); ++row)
            logic_.result(states_[groups[row]], out, row);
        return out;
    }

private:
    Logic logic_;
    DataType type_;
    DataType partialType_;
    std::vector<typename Logic::State> states_;
};

using Columns = std::span<const ColumnPtr>;

/// Hive names the partials as `partialType` does, unless `hivePartialType` is given.
template <class Logic>
BoundAggregate bindStates(const Logic& logic, const DataType& type, const DataType& partialType,
                          const std::string& hivePartialType = {}) {
    return {type, partialType, hivePartialType.empty() ? partialType.name() : hivePartialType,
            [=]() -> std::unique_ptr<Accumulator> {
                return std::make_unique<StateAccumulator<Logic>>(logic, type, partialType);
            }};
}

/// Calls `fold(state, value)` for each value of a column that is not NULL.
template <class T, class State, class Fold>
void foldValues(State* states, RowList groups, const Column& column, Fold fold) {
    const T* values = column.values<T>().data();
    const uint8_t* nulls = column.nulls().empty() ? nullptr : column.nulls().data();
    for (size_t row = 0; row < groups.size(); ++row) {
        __builtin_prefetch(states + groups[row + 24 < groups.size() ? row + 24 : row]); // for many groups
        if (!nulls || !nulls[row])
            fold(states[groups[row]], values[row]);
    }
}

/// Sets a row of a column of results; a string is copied.
template <class T>
void setResult(Column& out, size_t row, const std::optional<T>& value) {
    if (!value)
        out.setNull(row);
    else if constexpr (std::is_same_v<T, std::string_view>)
        out.values<T>()[row] = out.store(*value);
    else
        out.values<T>()[row] = *value;
}

inline void setBytes(Column& out, size_t row, std::string_view bytes) {
    setResult(out, row, std::optional(bytes));
}

/// For a Logic whose State is plain data with a `merge`, and travels as a BINARY of its own bytes.
template <class PlainState>
struct PlainLogic {
    using State = PlainState;

    void merge(State* states, RowList groups, const Column& partials) const {
        foldValues<std::string_view>(states, groups, partials, [](State& state, std::string_view bytes) {
            state.merge(fromBytes<State>(bytes));
        });
    }

    void partial(const State& state, Column& out, size_t row) const { setBytes(out, row, bytesOf(state)); }
};

} // namespace skep
