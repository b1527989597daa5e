#include "functions/itemwise.h"

#include "functions/rowwise.h"

namespace skep {

Kernel itemKernel(Nulls nulls, std::function<Item(Row&)> function) {
    return [nulls, function = std::move(function)](const Batch& arguments, Column& result) {
        if (nulls == Nulls::MakeNull)
            rows::propagateNulls(arguments, result);
        Row row(arguments);
        withStorage(result.type().storage(), [&]<class T> {
            const std::span<T> values = result.values<T>();
            for (size_t i = 0; i < values.size(); ++i) {
                if (result.isNull(i))
                    continue;
                row.moveTo(i);
                if (const Item item = function(row); !item)
                    result.setNull(i);
                else if constexpr (std::is_same_v<T, Text>)
                    values[i] = result.store(*item);
                else
                    values[i] = fromBytes<T>(*item);
            }
        });
    };
}

} // namespace skep
