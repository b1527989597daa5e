#pragma once

#include "formats/codecs/codec.h"
#include "formats/io/files.h"

// SequenceFile and RCFile share a header, and the sync marks that cut a file into sections. A section is
// read by the range that holds its start.

namespace skep {

struct ContainerHeader {
    static constexpr size_t syncSize = 16;

    /// In the place of a record's size, says that the sync bytes follow.
    static constexpr int32_t syncEscape = -1;

    std::string valueClass; // of a SequenceFile
    bool compressesBlocks = false;
    const Codec* codec = nullptr;
    Properties metadata;
    std::string sync;

    /// The escape and the sync bytes.
    std::string syncMark() const;
};

/// Walks the records of the sections in a range.
class SectionReader {
public:
    SectionReader(const InputFile& file, ByteRange range);

    const ContainerHeader& header() const { return header_; }

    /// Moves to the next record, past any sync mark; false at the end of the range.
    bool nextRecord();

    /// The first four bytes of the record, unless blocks are compressed; `input` has the rest.
    int32_t recordSize() const { return recordSize_; }
    ByteReader& input() { return *input_; }

    uint64_t sectionStart() const { return sectionStart_; }
    uint64_t position() const { return inputStart_ + input_->taken(); }
    void seek(uint64_t position);

private:
    void readHeader();
    uint64_t findSection() const;

    const InputFile& file_;
    ByteRange range_;
    ContainerHeader header_;
    std::optional<FileSource> source_;
    std::optional<ByteReader> input_;
    uint64_t inputStart_ = 0;
    uint64_t sectionStart_ = 0;
    int32_t recordSize_ = 0;
};

/// Sync bytes that no data is likely to hold.
std::string makeSync();

/// The part of a header that both formats end with.
void appendHeaderEnd(std::string& out, const ContainerHeader& header);

} // namespace skep
