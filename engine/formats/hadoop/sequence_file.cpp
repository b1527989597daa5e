#include "formats/hadoop/sequence_file.h"

#include "formats/hadoop/sections.h"
#include "formats/layout.h"
#include "formats/serde/serde.h"

#include <fmt/core.h>

namespace skep {
namespace {

constexpr std::string_view textClass = "org.apache.hadoop.io.Text";
constexpr std::string_view bytesClass = "org.apache.hadoop.io.BytesWritable";

class SequenceFileReader : public FileReader {
public:
    explicit SequenceFileReader(const ReadRequest& request)
        : FileReader(request.format), decoder_(makeDecoder(request)) {}

    bool canSplit(const DataFile& /*file*/) const override { return true; }

private:
    static constexpr size_t batchBytes = 256 << 10;

    void readFile(const InputFile& file, ByteRange range, const Consumer& consume) override {
        requireContainer(file, Container::SequenceFile);
        SectionReader sections(file, range);
        const std::string& valueClass = sections.header().valueClass;
        if (valueClass != textClass && valueClass != bytesClass)
            throw Damage(fmt::format("its values are of the class {}, not Text or BytesWritable",
                                     valueClass.substr(0, 100)));
        valuesAreText_ = valueClass == textClass;
        records_ = {.file = file.path()};
        while (sections.nextRecord())
            if (!(sections.header().compressesBlocks ? readBlock(sections, consume)
                                                     : readRecord(sections, consume)))
                return;
        flush(consume);
    }

    bool readRecord(SectionReader& sections, const Consumer& consume) {
        if (records_.texts.empty()) {
            records_.memory = arena_ = std::make_shared<Arena>();
            arenaBytes_ = 0;
        }
        const size_t keySize = ByteReader::checkedSize(sections.input().bigEndian<int32_t>());
        ByteReader record(sections.input().take(ByteReader::checkedSize(sections.recordSize())));
        record.take(keySize);
        const std::string_view stored = record.takeSome(SIZE_MAX);
        const Codec* codec = sections.header().codec;
        const std::string_view value =
            codec ? arena_->store(codec->decompress(stored)) : arena_->store(stored);
        arenaBytes_ += value.size();
        records_.add(contentOf(value), sections.sectionStart());
        return (records_.texts.size() < batchRows && arenaBytes_ < batchBytes) || flush(consume);
    }

    bool readBlock(SectionReader& sections, const Consumer& consume) {
        ByteReader& input = sections.input();
        const size_t count = ByteReader::checkedSize(input.varying());
        input.counted(); // the sizes of the keys
        input.counted(); // the keys
        const std::string sizeBytes = sections.header().codec->decompress(input.counted());
        const auto valueBytes =
            std::make_shared<const std::string>(sections.header().codec->decompress(input.counted()));
        records_.memory = valueBytes;
        ByteReader sizes(sizeBytes);
        ByteReader values(*valueBytes);
        for (size_t i = 0; i < count; ++i) {
            records_.add(contentOf(values.take(ByteReader::checkedSize(sizes.varying()))),
                         sections.sectionStart());
            if (records_.texts.size() == batchRows && !flush(consume))
                return false;
        }
        return flush(consume);
    }

    std::string_view contentOf(std::string_view value) const {
        ByteReader reader(value);
        return valuesAreText_ ? reader.counted() : reader.take(reader.bigEndian<uint32_t>());
    }

    bool flush(const Consumer& consume) {
        const bool wanted = records_.texts.empty() || consume(decoder_->decode(records_, misfits_));
        records_.clear();
        return wanted;
    }

    std::unique_ptr<RecordDecoder> decoder_;
    bool valuesAreText_ = true;
    Records records_;
    std::shared_ptr<Arena> arena_; // holds the records that are not in blocks
    size_t arenaBytes_ = 0;
};

class SequenceFileWriter : public Writer {
public:
    SequenceFileWriter(const StorageFormat& format, const Schema& schema, const std::string& path,
                       const Codec* codec)
        : header_{.codec = codec, .sync = makeSync()},
          encoder_(makeEncoder(format, schema, Destination::Counted)),
          sink_(createFile(path)) {
        std::string out = "SEQ\6";
        appendCounted(out, bytesClass);
        appendCounted(out, textClass);
        out.append(2, codec ? '\1' : '\0');
        appendHeaderEnd(out, header_);
        sink_->write(out);
    }

    void write(const Batch& batch) override {
        for (size_t row = 0; row < batch.rows; ++row) {
            text_.clear();
            encoder_->append(text_, batch, row);
            header_.codec ? addToBlock() : addRecord();
            ++records_;
            if (section_.size() >= sectionSize)
                writeSection();
        }
    }

    void close() override {
        if (records_ > 0)
            writeSection();
        sink_->finish();
    }

private:
    static constexpr size_t sectionSize = 256 << 10;
    static constexpr char keySize = 4; // an empty BytesWritable is four zeros

    void addRecord() {
        const size_t start = section_.size();
        appendBigEndian<uint64_t>(section_, keySize); // after room for the record's size
        section_.append(keySize, '\0');
        appendCounted(section_, text_);
        patchBigEndian(section_, start, section_.size() - start - sizeof(uint64_t));
    }

    void addToBlock() {
        const size_t start = section_.size();
        appendCounted(section_, text_);
        appendVarying(valueSizes_, static_cast<int64_t>(section_.size() - start));
    }

    void writeSection() {
        sink_->write(header_.syncMark());
        header_.codec ? sink_->write(compressedBlock()) : sink_->write(section_);
        section_.clear();
        valueSizes_.clear();
        records_ = 0;
    }

    std::string compressedBlock() const {
        std::string block;
        appendVarying(block, static_cast<int64_t>(records_));
        appendCounted(block, header_.codec->compress(std::string(records_, keySize)));
        appendCounted(block, header_.codec->compress(std::string(records_ * keySize, '\0')));
        appendCounted(block, header_.codec->compress(valueSizes_));
        appendCounted(block, header_.codec->compress(section_));
        return block;
    }

    ContainerHeader header_;
    std::unique_ptr<RecordEncoder> encoder_;
    SinkPtr sink_;
    std::string text_;
    std::string section_; // whole records, or the values of a block
    std::string valueSizes_;
    size_t records_ = 0;
};

} // namespace

std::unique_ptr<Reader> makeSequenceFileReader(const ReadRequest& request) {
    return std::make_unique<SequenceFileReader>(request);
}

std::unique_ptr<Writer> makeSequenceFileWriter(const StorageFormat& format, const Schema& schema,
                                               const std::string& path, const Codec* codec) {
    return std::make_unique<SequenceFileWriter>(format, schema, path, codec);
}

} // namespace skep
