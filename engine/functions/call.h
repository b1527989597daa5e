#pragma once

#include "functions/bound.h"
#include "functions/context.h"
#include "types/error.h"

namespace skep {

/// A call that is being bound, as its function sees it. Checks fail with a semantic Error.
class Call {
public:
    static constexpr size_t anyNumber = SIZE_MAX;

    Call(std::string_view name, std::string_view signature, const FunctionContext& context)
        : name(name), signature(signature), context(context) {}
    virtual ~Call() = default;

    virtual size_t size() const = 0;
    virtual const DataType& type(size_t index) const = 0;

    /// The argument's value, if it is the same for every row.
    virtual std::optional<Value> constant(size_t index) const = 0;

    /// Has the argument cast before the function gets it.
    virtual void convert(size_t index, const DataType& type) = 0;

    /// Has the argument pass through another function first, which EXPLAIN does not show.
    virtual void convertBy(size_t index, std::string_view function) = 0;

    virtual void swap(size_t first, size_t second) = 0;

    TypeKind kind(size_t index) const { return type(index).kind(); }

    void requireCount(size_t count) const { requireCount(count, count); }
    void requireCount(size_t least, size_t most) const;

    /// Refuses an argument unless it is `fitting` or a bare NULL. `wanted` is such as "a number".
    void require(size_t index, bool fitting, std::string_view wanted) const;
    [[noreturn]] void refuse(size_t index, std::string_view wanted) const;

    // Each of these checks an argument, and has it converted if it is not stored as wanted.
    void takeBoolean(size_t index);
    void takeInteger(size_t index);
    void takeReal(size_t index);
    void takeText(size_t index);
    void takeBinary(size_t index);
    void takeDate(size_t index);
    void takeTimestamp(size_t index);

    /// Any numeric type stays as it is; text and NULL become DOUBLE.
    DataType takeNumber(size_t index);

    /// An array, a map, a struct or a union.
    DataType takeNested(size_t index, TypeKind kind);

    /// Converts the given arguments to the type that holds them all.
    DataType takeCommonType(const std::vector<size_t>& indexes, const DataType& typeOfNull = {});

    /// The indexes of the arguments from `first` on.
    std::vector<size_t> indexes(size_t first = 0, size_t step = 1) const;

    // The value of an argument that must be a constant other than NULL.
    Value requireConstant(size_t index) const;
    int64_t constantInteger(size_t index);
    std::string constantText(size_t index);

    const std::string_view name;
    const std::string_view signature;
    const FunctionContext& context;

private:
    /// Gives a bare NULL the type that is wanted.
    void take(size_t index, bool fitting, std::string_view wanted, const DataType& typeOfNull);
};

/// What is costly to make from an argument's text, such as a regular expression. It is made while the call is
/// bound if the argument is a constant, and otherwise whenever the text changes.
template <class T>
class Prepared {
public:
    Prepared(Call& call, size_t index) {
        if (index >= call.size())
            return;
        call.takeText(index);
        if (const std::optional<Value> text = call.constant(index); text && !isNull(*text)) {
            made_.emplace(std::get<std::string>(*text));
            constant_ = true;
        }
    }

    T& operator()(std::string_view text) {
        if (!constant_ && (!made_ || text != text_)) {
            made_.emplace(text);
            text_ = text;
        }
        return *made_;
    }

private:
    std::optional<T> made_;
    std::string text_;
    bool constant_ = false;
};

} // namespace skep
