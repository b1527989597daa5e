#pragma once

#include "functions/call.h"
#include "types/item.h"

#include <utility>

// Turns a C++ function about one row into a function about batches:
//
//     rowwise([](Text text) -> int32_t { return countCharacters(text); })
//
// - The C++ types say how arguments are checked and converted, and give the type of the result.
// - A NULL argument makes a NULL result. The function is not called for that row, unless it is noexcept:
//   then it runs over every row, with no branch.
// - A std::optional parameter may be left out of the call, and a std::optional result may be NULL.
// - A string result points into an argument or a constant. To build one, take `std::string& out` first: it
//   comes empty, and it is the result if the function returns nothing.

namespace skep {

using Text = std::string_view;

struct Binary {
    std::string_view bytes;
};

struct Date {
    int64_t days;
};

struct Timestamp {
    Int128 nanos;
};

namespace rows {

template <class StoredAs, TypeKind typeKind, void (Call::*taker)(size_t) = nullptr>
struct Mapping {
    using Stored = StoredAs;
    static constexpr TypeKind kind = typeKind;
    static constexpr auto take = taker;
};

// clang-format off
template <class T> struct SqlType;
template <> struct SqlType<bool> : Mapping<int64_t, TypeKind::Boolean, &Call::takeBoolean> {};
template <> struct SqlType<int32_t> : Mapping<int64_t, TypeKind::Int, &Call::takeInteger> {};
template <> struct SqlType<int64_t> : Mapping<int64_t, TypeKind::BigInt, &Call::takeInteger> {};
template <> struct SqlType<double> : Mapping<double, TypeKind::Double, &Call::takeReal> {};
template <> struct SqlType<Text> : Mapping<Text, TypeKind::String, &Call::takeText> {};
template <> struct SqlType<void> : SqlType<Text> {};
template <> struct SqlType<Binary> : Mapping<Text, TypeKind::Binary, &Call::takeBinary> {};
template <> struct SqlType<Date> : Mapping<int64_t, TypeKind::Date, &Call::takeDate> {};
template <> struct SqlType<Timestamp> : Mapping<Int128, TypeKind::Timestamp, &Call::takeTimestamp> {};
template <> struct SqlType<Int128> : Mapping<Int128, TypeKind::Decimal> {};
template <> struct SqlType<Packed> : Mapping<Text, TypeKind::Array> {};
template <class T> struct SqlType<std::optional<T>> : SqlType<T> {};

template <class T> constexpr bool isOptional = false;
template <class T> constexpr bool isOptional<std::optional<T>> = true;

template <class T> T stored(T value) { return value; }
inline Text stored(Binary value) { return value.bytes; }
inline int64_t stored(Date value) { return value.days; }
inline Int128 stored(Timestamp value) { return value.nanos; }
// clang-format on

template <class T>
class Operand {
public:
    Operand(const Batch& arguments, size_t index) {
        if (index < arguments.columns.size()) {
            values_ = arguments[index].values<Stored>().data();
            mask_ = rowMask(arguments[index]);
        }
    }

    T operator[](size_t row) const {
        if constexpr (isOptional<T>)
            return values_ ? T(typename T::value_type(values_[row & mask_])) : std::nullopt;
        else
            return T(values_[row & mask_]);
    }

private:
    using Stored = typename SqlType<T>::Stored;

    const Stored* values_ = nullptr;
    size_t mask_ = 0;
};

/// Makes the result NULL wherever an argument is, and returns its NULL flags if it has any.
const uint8_t* propagateNulls(const Batch& arguments, Column& result);

/// Keeps the strings of the arguments alive for a result that points into them.
void borrowStrings(const Batch& arguments, Column& result);

template <bool builds, class Result, class... Parameters>
struct Loop {
    using Stored = typename SqlType<Result>::Stored;

    static constexpr TypeKind resultKind = SqlType<Result>::kind;

    static void takeArguments(Call& call) {
        call.requireCount((0 + ... + !isOptional<Parameters>), sizeof...(Parameters));
        size_t index = 0;
        for (const auto take : std::initializer_list<void (Call::*)(size_t)>{SqlType<Parameters>::take...}) {
            if (take && index < call.size())
                (call.*take)(index);
            ++index;
        }
    }

    template <class Function>
    static void run(Function& function, const Batch& arguments, Column& result) {
        if constexpr (!builds && std::is_same_v<Stored, Text>)
            borrowStrings(arguments, result);
        const uint8_t* nulls = propagateNulls(arguments, result);
        [&]<size_t... i>(std::index_sequence<i...>) {
            eachRow(function, result, nulls, Operand<Parameters>(arguments, i)...);
        }(std::index_sequence_for<Parameters...>());
    }

private:
    template <class Function>
    static void eachRow(Function& function, Column& result, const uint8_t* nulls,
                        const Operand<Parameters>... operands) {
        Stored* values = result.values<Stored>().data();
        std::string out;
        for (size_t row = 0, count = result.size(); row < count; ++row) {
            if (!std::is_nothrow_invocable_v<Function, Parameters...> && nulls && nulls[row])
                continue;
            if constexpr (!builds) {
                put(function(operands[row]...), values[row], result, row);
            } else if constexpr (out.clear(); std::is_void_v<Result>) {
                function(out, operands[row]...);
                values[row] = result.store(out);
            } else {
                put(function(out, operands[row]...), values[row], result, row);
            }
        }
    }

    template <class T>
    static void put(const T& value, Stored& slot, Column& result, size_t row) {
        if constexpr (isOptional<T>)
            value ? put(*value, slot, result, row) : result.setNull(row);
        else if constexpr (builds && std::is_same_v<Stored, Text>)
            slot = result.store(stored(value));
        else
            slot = stored(value);
    }
};

template <class Signature>
struct LoopOf;

template <class Result, class... Parameters>
struct LoopOf<std::function<Result(Parameters...)>> : Loop<false, Result, Parameters...> {};

template <class Result, class... Parameters>
struct LoopOf<std::function<Result(std::string&, Parameters...)>> : Loop<true, Result, Parameters...> {};

template <class Function>
using LoopFor = LoopOf<decltype(std::function(std::declval<Function>()))>;

} // namespace rows

/// The loop alone, for arguments that are stored as the function takes them.
template <class Function>
Kernel rowKernel(Function function) {
    return [function = std::move(function)](const Batch& arguments, Column& result) mutable {
        rows::LoopFor<Function>::run(function, arguments, result);
    };
}

/// Checks and converts the arguments of a call for the function, and binds it.
template <class Function>
BoundFunction bindRows(Call& call, Function function,
                       const DataType& type = rows::LoopFor<Function>::resultKind) {
    rows::LoopFor<Function>::takeArguments(call);
    return {type, rowKernel(std::move(function))};
}

/// The same, for the registry.
template <class Function>
auto rowwise(Function function) {
    return [function = std::move(function)](Call& call) { return bindRows(call, function); };
}

} // namespace skep
