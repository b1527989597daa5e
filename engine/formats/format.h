#pragma once

#include "types/batch.h"

#include <functional>
#include <map>

namespace skep {

using Properties = std::map<std::string, std::string, std::less<>>;

/// How a table's files are laid out, in Hive's terms. The default is Hive's: text with ^A between fields.
struct StorageFormat {
    std::string serde = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
    std::string inputFormat = "org.apache.hadoop.mapred.TextInputFormat";
    std::string outputFormat = "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat";
    Properties properties; // of the SerDe and the table: field.delim, skip.header.line.count...

    bool operator==(const StorageFormat&) const = default;
};

/// The format of `STORED AS name`. An unknown name is an Error.
StorageFormat namedFormat(std::string_view name);

/// Refuses a format that cannot be read with these columns, such as Avro or one with a bad regex.
void checkFormat(const StorageFormat& format, const Schema& schema);

/// Whether the SerDe makes every column a STRING, whatever its declared type.
bool holdsOnlyStrings(const StorageFormat& format);

/// Refuses a file that is of another format.
void checkFileFormat(const StorageFormat& format, const std::string& path);

struct DataFile;

/// Finds a file that a commit may have moved since it was listed.
class FileTracker {
public:
    virtual ~FileTracker() = default;

    /// As open(2) for reading: a descriptor, or -1 with errno set. Any thread may call it.
    virtual int open(const DataFile& file) const = 0;
};

struct DataFile {
    std::string path;
    uint64_t size = 0;
    uint64_t inode = 0;
    int64_t modified = 0;                       // in nanoseconds since 1970
    std::shared_ptr<const FileTracker> tracker; // if there is one, it opens the file
};

/// Part of a file. Ranges that tile a file yield each of its rows once. A line of text belongs to the range
/// with `begin < start <= end`, or to the first one if it starts at 0, as in Hadoop.
struct ByteRange {
    uint64_t begin = 0;
    uint64_t end = 0;

    /// Other formats follow the same rule for their blocks, whose starts are their rows' offsets.
    bool holds(uint64_t start) const { return start <= end && (start > begin || begin == 0); }
};

/// All rows that matter have this column from `least` to `most`, and not NULL. A reader may skip the others.
/// The values are of the column's type, and NULL stands for no bound.
struct ColumnBounds {
    int column = 0; // in the schema
    Value least;
    Value most;
};

/// In a list of wanted columns, asks for BLOCK__OFFSET__INSIDE__FILE.
constexpr int offsetColumn = -1;

/// Values that did not fit their column's type, and were read as NULL.
struct Misfits {
    uint64_t count = 0;
    std::string firstFile;
    uint64_t firstOffset = 0; // where its line starts
    std::string firstColumn;
    std::string firstText;
    StorageFormat format; // of that file

    /// A sentence with the count, and the first one's column, file and line. It reads the file to find that.
    std::string describe() const;
};

/// Reads files of one format. Each thread has its own, and reuses it for many ranges.
class Reader {
public:
    /// Takes a batch, and says whether it wants more.
    using Consumer = std::function<bool(const Batch&)>;

    virtual ~Reader() = default;

    /// If not, the only range to ask for is the whole file.
    virtual bool canSplit(const DataFile& file) const = 0;

    virtual void read(const DataFile& file, ByteRange range, const Consumer& consume) = 0;

    const Misfits& misfits() const { return misfits_; }

protected:
    Misfits misfits_;
};

/// A reader whose batches hold the `wanted` columns of `schema`, in that order.
std::unique_ptr<Reader> makeReader(const StorageFormat& format, const Schema& schema,
                                   const std::vector<int>& wanted,
                                   const std::vector<ColumnBounds>& bounds = {});

/// Writes one new file.
class Writer {
public:
    virtual ~Writer() = default;
    virtual void write(const Batch& batch) = 0;

    /// Completes the file and flushes it to the disk.
    virtual void close() = 0;
};

/// `codec` is a Hadoop codec's class name, or empty for the format's default.
std::unique_ptr<Writer> makeWriter(const StorageFormat& format, const Schema& schema, const std::string& path,
                                   std::string_view codec);

/// What the name of a file written with this codec ends in: ".gz" for text, say, and nothing for ORC.
std::string fileSuffix(const StorageFormat& format, std::string_view codec);

} // namespace skep
