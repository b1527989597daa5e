#include "functions/bound.h"

namespace skep {

BoundFunction constantFunction(const Value& value, const DataType& type) {
    const auto fill = [value](const Batch& arguments, Column& result) {
        result = Column::filled(result.type(), value, arguments.rows);
    };
    return {.type = type, .kernel = fill, .kernelArguments = 0};
}

Column runKernel(const Kernel& kernel, const Batch& arguments, const DataType& type) {
    Column result(type, arguments.rows);
    kernel(arguments, result);
    return result;
}

} // namespace skep
