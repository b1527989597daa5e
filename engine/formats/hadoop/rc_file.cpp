#include "formats/hadoop/rc_file.h"

#include "formats/hadoop/sections.h"
#include "formats/layout.h"
#include "formats/serde/delimited_encoder.h"
#include "formats/serde/field_parser.h"
#include "formats/serde/lazy_binary.h"

namespace skep {
namespace {

/// The cells of one column of a group. In their list of sizes, a negative number ~n repeats the last n times.
class Cells {
public:
    Cells(std::string bytes, std::string_view sizes)
        : memory_(std::make_shared<const std::string>(std::move(bytes))), bytes_(*memory_), sizes_(sizes) {}

    const std::shared_ptr<const std::string>& memory() const { return memory_; }

    std::string_view next() {
        while (repeats_ == 0) {
            const int64_t entry = sizes_.varying();
            repeats_ = entry < 0 ? ~entry : 1;
            size_ = entry < 0 ? size_ : entry;
        }
        --repeats_;
        return bytes_.take(size_);
    }

private:
    std::shared_ptr<const std::string> memory_;
    ByteReader bytes_;
    ByteReader sizes_;
    size_t size_ = 0;
    size_t repeats_ = 0;
};

class RcFileReader : public FileReader {
public:
    explicit RcFileReader(const ReadRequest& request)
        : FileReader(request.format),
          request_(request),
          parser_(request.format),
          binary_(layoutOf(request.format).serde == SerDe::ColumnarBinary) {}

    bool canSplit(const DataFile& /*file*/) const override { return true; }

private:
    struct StoredColumn {
        uint64_t offset;
        size_t size;
        std::string_view cellSizes;
    };

    void readFile(const InputFile& file, ByteRange range, const Consumer& consume) override {
        requireContainer(file, Container::RcFile);
        SectionReader sections(file, range);
        while (sections.nextRecord()) {
            const size_t rows = readKey(sections);
            if (!readGroup(file, sections, rows, consume))
                return;
        }
    }

    /// Fills `stored_`, moves past the group, and returns its number of rows.
    size_t readKey(SectionReader& sections) {
        ByteReader& input = sections.input();
        input.take(4); // the key's plain size
        key_ = input.take(ByteReader::checkedSize(input.bigEndian<int32_t>()));
        if (const Codec* codec = sections.header().codec)
            key_ = codec->decompress(key_);
        ByteReader key(key_);
        const size_t rows = ByteReader::checkedSize(key.varying());
        uint64_t offset = sections.position();
        for (stored_.clear(); !key.atEnd(); offset += stored_.back().size) {
            const size_t size = ByteReader::checkedSize(key.varying());
            key.varying(); // the column's plain size
            stored_.push_back({offset, size, key.counted()});
        }
        sections.seek(offset);
        return rows;
    }

    bool readGroup(const InputFile& file, const SectionReader& sections, size_t rows,
                   const Consumer& consume) {
        std::vector<std::optional<Cells>> columns(request_.wanted.size());
        for (size_t i = 0; i < columns.size(); ++i) {
            if (static_cast<size_t>(request_.wanted[i]) >= stored_.size())
                continue;
            const StoredColumn& stored = stored_[request_.wanted[i]];
            std::string bytes = file.bytesAt(stored.offset, stored.size);
            const Codec* codec = sections.header().codec;
            columns[i].emplace(codec ? codec->decompress(bytes) : std::move(bytes), stored.cellSizes);
        }
        for (size_t done = 0; done < rows; done += batchRows) {
            Batch batch{.rows = std::min(batchRows, rows - done)};
            for (size_t i = 0; i < columns.size(); ++i) {
                const int index = request_.wanted[i];
                if (index == offsetColumn)
                    batch.columns.push_back(blockOffsets(sections.sectionStart(), batch.rows));
                else if (!columns[i])
                    batch.columns.push_back(
                        share(Column::filled(request_.schema[index].type, {}, batch.rows)));
                else
                    batch.columns.push_back(readColumn(*columns[i], batch.rows, request_.schema[index],
                                                       {file.path(), sections.sectionStart()}));
            }
            if (!consume(batch))
                return false;
        }
        return true;
    }

    ColumnPtr readColumn(Cells& cells, size_t rows, const Field& field, const Misfit& place) {
        texts_.resize(rows);
        for (std::string_view& text : texts_)
            text = cells.next();
        Column column = binary_ ? decodeLazyBinary(texts_, field.type) : parseTexts(field, place);
        if (field.type.storage() == Storage::Bytes)
            column.borrow(cells.memory());
        return share(std::move(column));
    }

    Column parseTexts(const Field& field, const Misfit& place) {
        Column column(field.type, texts_.size());
        for (size_t row = 0; row < texts_.size(); ++row)
            if (texts_[row] == parser_.syntax().nullText)
                column.setNull(row);
        if (const MisfitRows rows = parser_.parse(texts_, column); !rows.empty())
            addMisfits(misfits_, rows.size(), {place.file, place.offset, field.name, texts_[rows[0]]});
        return column;
    }

    ReadRequest request_;
    FieldParser parser_;
    bool binary_;
    std::string key_;
    std::vector<StoredColumn> stored_;
    std::vector<std::string_view> texts_;
};

/// One column of the group that is being written.
struct ColumnBuffer {
    std::string bytes;
    std::string sizes;
    size_t lastSize = SIZE_MAX;
    int64_t repeats = 0;

    void addSize(size_t size) {
        if (size == lastSize) {
            ++repeats;
            return;
        }
        endRun();
        appendVarying(sizes, static_cast<int64_t>(lastSize = size));
    }

    void endRun() {
        if (repeats > 0)
            appendVarying(sizes, ~repeats);
        repeats = 0;
    }
};

class RcFileWriter : public Writer {
public:
    RcFileWriter(const StorageFormat& format, const Schema& schema, const std::string& path,
                 const Codec* codec)
        : header_{.codec = codec,
                  .metadata = {{"hive.io.rcfile.column.number", std::to_string(schema.size())}},
                  .sync = makeSync()},
          columns_(schema.size()),
          sink_(createFile(path)) {
        if (layoutOf(format).serde == SerDe::ColumnarText)
            text_.emplace(format, schema, Destination::Counted);
        std::string out = "RCF\1";
        out += codec ? '\1' : '\0';
        appendHeaderEnd(out, header_);
        sink_->write(out);
    }

    void write(const Batch& batch) override {
        size_t bytes = 0;
        for (size_t i = 0; i < columns_.size(); ++i) {
            ColumnBuffer& column = columns_[i];
            for (size_t row = 0; row < batch.rows; ++row) {
                const size_t start = column.bytes.size();
                if (text_)
                    text_->appendAlone(column.bytes, batch[i].item(row), i);
                else
                    appendLazyBinary(column.bytes, batch[i].item(row), batch[i].type());
                column.addSize(column.bytes.size() - start);
            }
            bytes += column.bytes.size();
        }
        rows_ += batch.rows;
        if (bytes + rows_ >= groupSize)
            writeGroup();
    }

    void close() override {
        if (rows_ > 0)
            writeGroup();
        sink_->finish();
    }

private:
    static constexpr size_t groupSize = 4 << 20;

    void writeGroup() {
        std::string key;
        appendVarying(key, static_cast<int64_t>(rows_));
        size_t valueSize = 0;
        for (ColumnBuffer& column : columns_) {
            const int64_t plainSize = std::ssize(column.bytes);
            if (header_.codec)
                column.bytes = header_.codec->compress(column.bytes);
            column.endRun();
            appendVarying(key, std::ssize(column.bytes));
            appendVarying(key, plainSize);
            appendCounted(key, column.sizes);
            valueSize += column.bytes.size();
        }
        const std::string storedKey = header_.codec ? header_.codec->compress(key) : key;
        std::string start = header_.syncMark();
        appendBigEndian<uint32_t>(start, key.size() + valueSize);
        appendBigEndian<uint32_t>(start, key.size());
        appendBigEndian<uint32_t>(start, storedKey.size());
        sink_->write(start + storedKey);
        for (ColumnBuffer& column : columns_) {
            sink_->write(column.bytes);
            column = {};
        }
        rows_ = 0;
    }

    ContainerHeader header_;
    std::optional<DelimitedEncoder> text_; // unless the cells are binary
    std::vector<ColumnBuffer> columns_;
    SinkPtr sink_;
    size_t rows_ = 0;
};

} // namespace

std::unique_ptr<Reader> makeRcFileReader(const ReadRequest& request) {
    return std::make_unique<RcFileReader>(request);
}

std::unique_ptr<Writer> makeRcFileWriter(const StorageFormat& format, const Schema& schema,
                                         const std::string& path, const Codec* codec) {
    if (codec == findCodec("bzip2"))
        throw semanticError(
            "Hive cannot read an RCFile that is compressed with bzip2. Choose another codec.");
    return std::make_unique<RcFileWriter>(format, schema, path, codec);
}

} // namespace skep
