#include "functions/user/native_function.h"

#include "types/item.h"
#include "types/number_text.h"
#include "types/spelling.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <skep/function.h>

#include <algorithm>

namespace skep {
namespace {

struct Native {
    std::shared_ptr<void> library;
    const skep_function* function = nullptr;
    std::string name;
    std::vector<DataType> arguments;
    Schema results;

    void check(const char* failure) const {
        if (failure)
            throw executionError(fmt::format("The function {} failed: {}", name, failure));
    }
};

using NativePtr = std::shared_ptr<const Native>;

/// Hands a function the arguments of one row at a time.
class Inputs {
public:
    explicit Inputs(std::span<const ColumnPtr> columns)
        : columns_(columns), readers_(itemReaders(columns)), values_(columns.size()) {}

    const skep_value* at(size_t row) {
        for (size_t i = 0; i < values_.size(); ++i) {
            const Item item = readers_[i][row];
            const Storage storage = columns_[i]->type().storage();
            if (!item)
                values_[i] = {.is_null = 1};
            else if (storage == Storage::Integer)
                values_[i] = {.integer = fromBytes<int64_t>(*item)};
            else if (storage == Storage::Real)
                values_[i] = {.real = fromBytes<double>(*item)};
            else
                values_[i] = {.bytes = item->data(), .size = item->size()};
        }
        return values_.data();
    }

private:
    std::span<const ColumnPtr> columns_;
    std::vector<ItemReader> readers_;
    std::vector<skep_value> values_;
};

/// Collects what a function emits.
struct Outputs : skep_output {
    explicit Outputs(const Native& native) : skep_output{appendRow}, native(native) {
        for (const Field& field : native.results)
            columns.emplace_back(field.type);
    }

    static void appendRow(skep_output* self, const skep_value* values) {
        for (Column& column : static_cast<Outputs*>(self)->columns) {
            const skep_value& value = *values++;
            const TypeKind kind = column.type().kind();
            if (value.is_null)
                column.appendItem({});
            else if (column.type().storage() == Storage::Bytes)
                column.appendItem(std::string_view(value.bytes, value.size));
            else if (kind == TypeKind::Double)
                column.appendValue(value.real);
            else
                column.appendValue(kind == TypeKind::Boolean
                                       ? value.integer != 0
                                       : wrapInteger(value.integer, kind == TypeKind::BigInt ? 64 : 32));
        }
    }

    /// After a call that was to give the single value of this row.
    void endRow(size_t row) {
        if (columns[0].size() == row)
            columns[0].appendItem({});
        native.check(columns[0].size() > row + 1 ? "it emitted more than one value." : nullptr);
    }

    const Native& native;
    std::vector<Column> columns;
};

Kernel scalarKernel(const NativePtr& native) {
    return [native](const Batch& arguments, Column& result) {
        Inputs inputs(arguments.columns);
        Outputs outputs(*native);
        for (size_t row = 0; row < arguments.rows; ++row) {
            native->check(native->function->evaluate(inputs.at(row), &outputs));
            outputs.endRow(row);
        }
        result = std::move(outputs.columns[0]);
    };
}

class NativeGenerator final : public Generator {
public:
    explicit NativeGenerator(NativePtr native) : native_(std::move(native)) {}

    Batch generate(const Batch& arguments, std::vector<uint32_t>& origins) override {
        Inputs inputs(arguments.columns);
        Outputs outputs(*native_);
        const size_t before = origins.size();
        for (uint32_t row = 0; row < arguments.rows; ++row) {
            native_->check(native_->function->generate(inputs.at(row), &outputs));
            origins.resize(before + outputs.columns[0].size(), row);
        }
        return batchOf(std::move(outputs.columns));
    }

private:
    NativePtr native_;
};

class NativeAccumulator final : public Accumulator {
public:
    explicit NativeAccumulator(NativePtr native) : native_(std::move(native)) {}

    void grow(size_t groups) override { states_.resize(std::max(states_.size(), groups * stride_)); }

    void add(RowList groups, std::span<const ColumnPtr> arguments) override {
        Inputs inputs(arguments);
        for (size_t row = 0; row < groups.size(); ++row)
            native_->check(function_.add(&states_[groups[row] * stride_], inputs.at(row)));
    }

    void merge(RowList groups, const Column& partials) override {
        std::vector<Unit> aligned(stride_);
        for (size_t row = 0; row < groups.size(); ++row) {
            if (const Item bytes = partials.item(row)) {
                std::memcpy(aligned.data(), bytes->data(), function_.state_size);
                native_->check(function_.merge(&states_[groups[row] * stride_], aligned.data()));
            }
        }
    }

    Column partials(RowList groups) const override {
        Column out(TypeKind::Binary);
        for (const uint32_t group : groups)
            out.appendItem(std::string_view(reinterpret_cast<const char*>(&states_[group * stride_]),
                                            function_.state_size));
        return out;
    }

    Column results(RowList groups) const override {
        Outputs outputs(*native_);
        for (size_t row = 0; row < groups.size(); ++row) {
            native_->check(function_.finish(&states_[groups[row] * stride_], &outputs));
            outputs.endRow(row);
        }
        return std::move(outputs.columns[0]);
    }

private:
    using Unit = UInt128; // aligned for any C type

    NativePtr native_;
    const skep_function& function_ = *native_->function;
    size_t stride_ = (function_.state_size + sizeof(Unit) - 1) / sizeof(Unit);
    std::vector<Unit> states_;
};

void takeArguments(const Native& native, Call& call) {
    call.requireCount(native.arguments.size());
    for (const size_t i : call.indexes())
        call.convert(i, native.arguments[i]);
}

Binder binderOf(const NativePtr& native) {
    const skep_function& function = *native->function;
    if (function.generate)
        return [native](Call& call) {
            takeArguments(*native, call);
            return BoundGenerator{native->results,
                                  [native] { return std::make_unique<NativeGenerator>(native); }};
        };
    if (function.evaluate)
        return [native](Call& call) {
            takeArguments(*native, call);
            using enum BoundFunction::Results;
            return BoundFunction{.type = native->results[0].type,
                                 .kernel = scalarKernel(native),
                                 .results = native->function->is_random ? Random : Fixed};
        };
    return [native](Call& call) {
        takeArguments(*native, call);
        return BoundAggregate{native->results[0].type, TypeKind::Binary, "binary",
                              [native] { return std::make_unique<NativeAccumulator>(native); }};
    };
}

void readDeclaration(Native& native, const std::string& symbol) {
    const skep_function& function = *native.function;
    const auto require = [&](bool holds, std::string_view rule) {
        if (!holds)
            throw semanticError(fmt::format("'{}' is not a valid skep_function: {}.", symbol, rule));
    };
    const auto typeOf = [&](skep_type type) {
        using enum TypeKind;
        constexpr TypeKind kinds[] = {Void, Boolean, Int, BigInt, Date, Double, String, Binary};
        require(static_cast<size_t>(type) < std::size(kinds), "it uses an unknown type");
        return kinds[type];
    };
    require(function.version == SKEP_FUNCTION_VERSION, "it must start with SKEP_FUNCTION_VERSION");
    for (size_t i = 0; i < SKEP_MAX_COLUMNS && function.arguments[i]; ++i)
        native.arguments.emplace_back(typeOf(function.arguments[i]));
    for (size_t i = 0; i < SKEP_MAX_COLUMNS && function.results[i].type; ++i) {
        const skep_column& column = function.results[i];
        native.results.push_back(
            {column.name ? lowerCase(column.name) : fmt::format("col{}", i), typeOf(column.type)});
    }
    const bool aggregates = function.add && function.merge && function.finish && function.state_size > 0;
    require(!!function.evaluate + !!function.generate + aggregates == 1,
            "it must set either evaluate, or generate, or all of state_size, add, merge and finish");
    require(native.results.size() == 1 || (function.generate && !native.results.empty()),
            "it must have one result, or several if it is a table function");
}

/// A Definition with the texts that it points into.
struct OwnDefinition : Definition {
    std::string signatureText;
};

} // namespace

std::shared_ptr<const Definition> loadNativeFunction(const std::string& name, const std::string& symbol,
                                                     const std::string& path) {
    // A bare file name would be looked for among the system's libraries.
    void* library =
        dlopen((path.find('/') == std::string::npos ? "./" + path : path).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library)
        throw semanticError(fmt::format("The function's library cannot be loaded: {}.", dlerror()));
    const auto native = std::make_shared<Native>(
        Native{std::shared_ptr<void>(library, dlclose),
               static_cast<const skep_function*>(dlsym(library, symbol.c_str())), name});
    if (!native->function)
        throw semanticError(
            fmt::format("{} exports no symbol '{}'. In C++, declare it extern \"C\".", path, symbol));
    readDeclaration(*native, symbol);

    const auto definition = std::make_shared<OwnDefinition>();
    std::string types;
    for (const DataType& type : native->arguments)
        types += (types.empty() ? "" : ", ") + type.name();
    definition->signatureText = fmt::format("{}({})", name, types);
    definition->name = native->name;
    definition->signature = definition->signatureText;
    definition->summary = native->function->help && *native->function->help ? native->function->help
                                                                            : "A function of your own.";
    definition->family = "Your own";
    definition->binder = binderOf(native);
    return definition;
}

} // namespace skep
