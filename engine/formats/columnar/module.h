#pragma once

#include "formats/format.h"
#include "formats/io/bytes.h"

// Apache's libraries for ORC and Parquet take longer to load than most queries run, so each is behind a
// module that is loaded at first use. A module knows files, not tables: it gives columns as they are stored.
// It may throw any std::exception.

namespace skep {

/// Types in a file may be nested this deep.
constexpr int maxStoredNesting = 100;

/// The bytes of a file.
struct RandomInput {
    uint64_t size = 0;
    std::function<void(uint64_t offset, char* to, size_t size)> readAt;
};

class ColumnarFile {
public:
    /// A stripe of ORC or a row group of Parquet.
    struct Group {
        uint64_t offset;
        uint64_t rows;
    };

    /// Gives the next rows, or none at the end.
    using Rows = std::function<Batch()>;

    virtual ~ColumnarFile() = default;

    /// `columns` ascend. The bounds are on columns of the file that are whole numbers, dates, strings or
    /// decimals.
    virtual Rows read(size_t group, const std::vector<int>& columns,
                      const std::vector<ColumnBounds>& bounds) = 0;

    Schema schema;
    std::vector<Group> groups;
};

struct ColumnarOptions {
    std::string compression; // in upper case, as the format names it
    uint64_t groupBytes = 0;
};

struct ColumnarModule {
    std::unique_ptr<ColumnarFile> (*open)(RandomInput input);
    std::unique_ptr<Writer> (*create)(const Schema& schema, const ColumnarOptions& options,
                                      std::unique_ptr<ByteSink> sink);
};

} // namespace skep

/// The one symbol that a module exports.
extern "C" [[gnu::visibility("default")]] const skep::ColumnarModule skepColumnarModule;
