#include "functions/table/row_generator.h"

namespace skep {
namespace {

class RowGenerator final : public Generator {
public:
    RowGenerator(Schema columns, std::function<void(Row&, Outputs)> expand)
        : columns_(std::move(columns)), expand_(std::move(expand)) {}

    Batch generate(const Batch& arguments, std::vector<uint32_t>& origins) override {
        std::vector<Column> outputs;
        outputs.reserve(columns_.size());
        for (const Field& column : columns_)
            outputs.emplace_back(column.type);
        const size_t before = origins.size();
        Row row(arguments);
        for (uint32_t i = 0; i < arguments.rows; ++i) {
            row.moveTo(i);
            expand_(row, outputs);
            origins.resize(before + outputs[0].size(), i);
        }
        return batchOf(std::move(outputs));
    }

private:
    Schema columns_;
    std::function<void(Row&, Outputs)> expand_;
};

} // namespace

BoundGenerator bindGenerator(const Schema& columns, const std::function<void(Row&, Outputs)>& expand) {
    return {columns, [=] { return std::make_unique<RowGenerator>(columns, expand); }};
}

Schema tupleColumns(size_t count) {
    Schema columns;
    for (size_t i = 0; i < count; ++i)
        columns.push_back({'c' + std::to_string(i), TypeKind::String});
    return columns;
}

} // namespace skep
