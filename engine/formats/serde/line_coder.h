#pragma once

#include "formats/serde/serde.h"

// Rows as lines in memory, for the scripts of TRANSFORM.

namespace skep {

class LineEncoder {
public:
    LineEncoder(const StorageFormat& format, const Schema& schema)
        : encoder_(makeEncoder(format, schema, Destination::Script)) {}

    void append(std::string& out, const Batch& batch) { encoder_->appendLines(out, batch); }

private:
    std::unique_ptr<RecordEncoder> encoder_;
};

class LineDecoder {
public:
    LineDecoder(const StorageFormat& format, const Schema& schema);

    /// A row for each line. The last one need not end in a line break.
    Batch decode(std::string lines);

private:
    std::unique_ptr<RecordDecoder> decoder_;
    Records records_;
};

} // namespace skep
