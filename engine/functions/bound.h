#pragma once

#include "functions/accumulator.h"
#include "functions/generator.h"

#include <functional>

// What a function becomes once the types of its arguments are known.

namespace skep {

/// Fills in `result`, which comes with its type and `arguments.rows` rows. An argument that has one row
/// stands for every row, so a constant is never spread out. Each thread runs a copy of its own, which may
/// keep state.
using Kernel = std::function<void(const Batch& arguments, Column& result)>;

struct BoundFunction {
    /// The evaluator runs every form but the first itself, to compute each argument only for the rows that
    /// need it.
    enum class Form { Kernel, And, Or, When, Case, Coalesce };

    enum class Results {
        Fixed,      // the same for the same arguments
        ByRowOrder, // a sequence, as those of rand(seed)
        Random,
    };

    DataType type;
    Kernel kernel;
    Form form = Form::Kernel;
    Results results = Results::Fixed;

    /// The arguments after this many are constants that the kernel holds already, and it is not given them.
    size_t kernelArguments = SIZE_MAX;
};

struct BoundAggregate {
    DataType type;
    DataType partialType;
    std::string hivePartialType;
    std::function<std::unique_ptr<Accumulator>()> makeAccumulator;
    bool orderMatters = false;
};

struct BoundGenerator {
    Schema columns;
    std::function<std::unique_ptr<Generator>()> makeGenerator;
};

/// A function whose value is known when it is bound.
BoundFunction constantFunction(const Value& value, const DataType& type);

/// Runs a kernel into a new column.
Column runKernel(const Kernel& kernel, const Batch& arguments, const DataType& type);

} // namespace skep
