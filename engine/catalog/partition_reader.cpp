#include "catalog/partition_reader.h"

#include "functions/casts.h"

namespace skep {

namespace {

/// Reads files that were written for other columns than the table has now.
class ConvertingReader : public Reader {
public:
    ConvertingReader(const Table& table, const Partition& partition, const std::vector<int>& wanted) {
        const Schema& own = *partition.ownColumns;
        std::vector<int> present;
        for (const int column : wanted) {
            Output& output = outputs_.emplace_back();
            output.type = column == offsetColumn ? TypeKind::BigInt : table.columns[column].type;
            if (column < static_cast<int>(own.size())) {
                output.source = present.size();
                present.push_back(column);
            }
        }
        // Nested types have no conversion, so their text is read as the table's type.
        Schema stored = own;
        for (size_t column = 0; column < std::min(own.size(), table.columns.size()); ++column)
            if (const DataType& type = table.columns[column].type;
                type.isNested() || own[column].type.isNested())
                stored[column].type = type;
        files_ = makeReader(partition.format, stored, present);
    }

    bool canSplit(const DataFile& file) const override { return files_->canSplit(file); }

    void read(const DataFile& file, ByteRange range, const Consumer& consume) override {
        files_->read(file, range, [&](const Batch& batch) { return consume(converted(batch)); });
        misfits_ = files_->misfits();
    }

private:
    struct Output {
        DataType type;
        std::optional<size_t> source;
    };

    Batch converted(const Batch& batch) const {
        Batch result{.rows = batch.rows};
        for (const auto& [type, source] : outputs_) {
            if (!source)
                result.columns.push_back(share(Column::filled(type, {}, batch.rows)));
            else if (batch[*source].type() == type)
                result.columns.push_back(batch.columns[*source]);
            else
                result.columns.push_back(share(castColumn(batch.columns[*source], type)));
        }
        return result;
    }

    std::vector<Output> outputs_;
    std::unique_ptr<Reader> files_;
};

} // namespace

std::unique_ptr<Reader> makePartitionReader(const Table& table, const Partition& partition,
                                            const std::vector<int>& wanted,
                                            const std::vector<ColumnBounds>& bounds) {
    if (partition.ownColumns)
        return std::make_unique<ConvertingReader>(table, partition, wanted);
    return makeReader(partition.format, table.schema(), wanted, bounds);
}

} // namespace skep
