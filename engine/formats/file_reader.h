#pragma once

#include "formats/io/files.h"

namespace skep {

/// What a reader is asked for.
struct ReadRequest {
    StorageFormat format;
    Schema schema;
    std::vector<int> wanted;
};

/// Opens the file unless it is empty, and makes any Damage an Error that names it.
void readingFile(const DataFile& file, const std::function<void(const InputFile&)>& action);

/// The base of every format's reader.
class FileReader : public Reader {
public:
    explicit FileReader(const StorageFormat& format) { misfits_.format = format; }

    void read(const DataFile& file, ByteRange range, const Consumer& consume) final;

private:
    virtual void readFile(const InputFile& file, ByteRange range, const Consumer& consume) = 0;
};

/// Where one value lies, and what it says.
struct Misfit {
    std::string_view file;
    uint64_t offset;
    std::string_view column;
    std::string_view text;
};

void addMisfits(Misfits& misfits, size_t count, const Misfit& first);

/// The offset column of rows that share one block.
ColumnPtr blockOffsets(uint64_t offset, size_t rows);

} // namespace skep
