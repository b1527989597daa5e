#pragma once

#include "formats/layout.h"
#include "formats/serde/serde.h"
#include "formats/text/field_index.h"

namespace skep {

/// Cuts a text file into records: its lines, or CSV records or JSON objects, which may span lines.
class RecordSource {
public:
    /// Takes at most a batch of records, and says whether it wants more.
    using Consumer = std::function<bool(const Records&)>;

    explicit RecordSource(const StorageFormat& format);

    bool canSplit(std::string_view path) const {
        return container_ == Container::Lines && lines_.canSplit(path);
    }
    void read(const InputFile& file, ByteRange range, const Consumer& consume);

private:
    /// Each of these says whether the consumer wants more.
    bool readLines(const LineBlock& block, const Consumer& consume);
    bool readSpanning(const LineBlock& block, const Consumer& consume);
    bool cutUnfinished(const Consumer& consume);
    bool add(std::string_view text, uint64_t offset, const Consumer& consume);
    bool flush(const Consumer& consume);

    Container container_;
    char separator_; // of CSV
    LineSource lines_;
    FieldIndex index_;
    Records records_;
    std::string unfinished_; // starts with a record whose end is not read yet
    uint64_t unfinishedOffset_ = 0;
    size_t sizeLastTried_ = 0;
};

} // namespace skep
