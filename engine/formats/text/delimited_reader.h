#pragma once

#include "formats/file_reader.h"
#include "formats/serde/field_parser.h"
#include "formats/text/field_index.h"

namespace skep {

/// Reads the rows of Hive's LazySimpleSerDe, and converts only the wanted fields.
class DelimitedReader : public FileReader {
public:
    explicit DelimitedReader(const ReadRequest& request);

    bool canSplit(const DataFile& file) const override;

private:
    using Lines = std::span<const FieldIndex::Line>;

    void readFile(const InputFile& file, ByteRange range, const Consumer& consume) override;
    Column readColumn(const InputFile& file, const LineBlock& block, Lines lines, int index);
    Column readOffsets(const LineBlock& block, Lines lines) const;

    /// Finds field `index` of each line, and marks the rows where it is missing or spelled as NULL.
    void findFields(const LineBlock& block, Lines lines, uint32_t index, std::span<std::string_view> fields,
                    Column& column);

    uint64_t offsetOf(const LineBlock& block, FieldIndex::Line line) const;

    Schema schema_;
    std::vector<int> wanted_;
    FieldParser parser_;
    LineSource source_;
    FieldIndex index_;
    std::vector<std::string_view> fields_;
    std::vector<uint8_t> nulls_;
};

} // namespace skep
