#include "formats/hadoop/sections.h"

#include <fmt/core.h>

#include <random>

namespace skep {

std::string ContainerHeader::syncMark() const {
    std::string mark;
    appendBigEndian(mark, syncEscape);
    return mark + sync;
}

SectionReader::SectionReader(const InputFile& file, ByteRange range) : file_(file), range_(range) {
    seek(0);
    readHeader();
    if (range.begin > 0)
        seek(findSection());
}

void SectionReader::readHeader() {
    ByteReader& in = input();
    const bool namesClasses = in.take(4).starts_with("SEQ"); // as old RCFiles do too
    if (namesClasses) {
        in.counted(); // Hive ignores keys
        header_.valueClass = in.counted();
    }
    const bool compressed = in.bigEndian<uint8_t>() != 0;
    header_.compressesBlocks = namesClasses && in.bigEndian<uint8_t>() != 0 && compressed;
    if (compressed) {
        const std::string_view codec = in.counted();
        header_.codec = findCodec(codec);
        if (!header_.codec)
            throw Damage(fmt::format("its codec, {}, is not supported", codec.substr(0, 100)));
    }
    for (auto entries = in.bigEndian<int32_t>(); entries > 0; --entries) {
        in.counted(); // nothing in the metadata is needed
        in.counted();
    }
    header_.sync = in.take(ContainerHeader::syncSize);
}

uint64_t SectionReader::findSection() const {
    constexpr size_t stride = 64 << 10;
    const std::string mark = header_.syncMark();
    for (uint64_t at = std::max(range_.begin + 1, position()); at <= range_.end && at < file_.size();
         at += stride) {
        const std::string bytes =
            file_.bytesAt(at, std::min<uint64_t>(stride + mark.size(), file_.size() - at));
        if (const size_t found = bytes.find(mark); found != std::string::npos)
            return at + found;
    }
    return file_.size();
}

bool SectionReader::nextRecord() {
    while (!input_->atEnd()) {
        const uint64_t start = position();
        recordSize_ = input_->bigEndian<int32_t>();
        if (recordSize_ != ContainerHeader::syncEscape && !header_.compressesBlocks)
            return true;
        if (recordSize_ != ContainerHeader::syncEscape ||
            input_->take(ContainerHeader::syncSize) != header_.sync)
            throw Damage(fmt::format("it is damaged (no sync mark at byte {})", start));
        if (!range_.holds(start))
            return false;
        sectionStart_ = start;
        if (header_.compressesBlocks)
            return !input_->atEnd();
    }
    return false;
}

void SectionReader::seek(uint64_t position) {
    if (position > file_.size())
        throw Damage("it is damaged or cut short");
    inputStart_ = position;
    input_.emplace(source_.emplace(file_, position));
}

std::string makeSync() {
    std::random_device random;
    std::string sync;
    while (sync.size() < ContainerHeader::syncSize)
        appendBigEndian<uint32_t>(sync, random());
    return sync;
}

void appendHeaderEnd(std::string& out, const ContainerHeader& header) {
    if (header.codec)
        appendCounted(out, header.codec->className);
    appendBigEndian<uint32_t>(out, header.metadata.size());
    for (const auto& [name, value] : header.metadata) {
        appendCounted(out, name);
        appendCounted(out, value);
    }
    out += header.sync;
}

} // namespace skep
