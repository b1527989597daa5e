#pragma once

#include "formats/text/field_index.h"

namespace skep {

/// Reads the rows of Hive's LazySimpleSerDe, and converts only the wanted fields.
class DelimitedReader : public Reader {
public:
    DelimitedReader(const StorageFormat& format, Schema schema, std::vector<int> wanted);

    bool canSplit(const DataFile& file) const override;
    void read(const DataFile& file, ByteRange range, const Consumer& consume) override;

private:
    using Lines = std::span<const FieldIndex::Line>;

    Column readColumn(const DataFile& file, const LineBlock& block, Lines lines, int index);
    Column readOffsets(const LineBlock& block, Lines lines) const;

    /// Finds field `index` of each line, and marks the rows where it is missing or spelled as NULL.
    void findFields(const LineBlock& block, Lines lines, uint32_t index, std::span<std::string_view> fields,
                    Column& column);

    uint64_t offsetOf(const LineBlock& block, FieldIndex::Line line) const;

    Schema schema_;
    std::vector<int> wanted_;
    char delimiter_ = '\1';
    std::string nullText_ = "\\N";
    LineSource source_;
    FieldIndex index_;
    std::vector<std::string_view> fields_;
    std::vector<uint8_t> nulls_;
};

} // namespace skep
