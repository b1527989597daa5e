#include "formats/codecs/charset.h"

#include "types/charset.h"
#include "types/error.h"
#include "types/utf8.h"

#include <fmt/core.h>

namespace skep {
namespace {

constexpr const char* utf8 = CharsetConverter::utf8;

class DecodingSource : public ByteSource {
public:
    DecodingSource(SourcePtr input, const std::string& encoding)
        : input_(std::move(input)), converter_(encoding, utf8) {}

    std::string_view next() override {
        decoded_.clear();
        for (bool ended = false; decoded_.empty() && !ended;) {
            const std::string_view piece = input_->next();
            ended = piece.empty();
            unread_ += piece;
            std::string_view text = unread_;
            while (!text.empty()) {
                const CharsetConverter::Stop stop = converter_.convert(text, decoded_);
                if (stop == CharsetConverter::Stop::AtEnd ||
                    (stop == CharsetConverter::Stop::InsideCharacter && !ended))
                    break;
                decoded_ += "\uFFFD";
                text.remove_prefix(1);
            }
            unread_.erase(0, unread_.size() - text.size());
        }
        return decoded_;
    }

private:
    SourcePtr input_;
    CharsetConverter converter_;
    std::string unread_;
    std::string decoded_;
};

class EncodingSink : public ByteSink {
public:
    EncodingSink(SinkPtr output, const std::string& encoding)
        : output_(std::move(output)), encoding_(encoding), converter_(utf8, encoding) {}

    void write(std::string_view text) override {
        encoded_.clear();
        if (!text.empty() && converter_.convert(text, encoded_) != CharsetConverter::Stop::AtEnd)
            throw executionError(fmt::format("The table's encoding, {}, has no character '{}'.", encoding_,
                                             firstCharacters(text, 1)));
        output_->write(encoded_);
    }

    void finish() override { output_->finish(); }

private:
    SinkPtr output_;
    std::string encoding_;
    CharsetConverter converter_;
    std::string encoded_;
};

} // namespace

void checkEncoding(const std::string& encoding) { const CharsetConverter opened(encoding, utf8); }

SourcePtr decodingText(SourcePtr input, const std::string& encoding) {
    return std::make_unique<DecodingSource>(std::move(input), encoding);
}

SinkPtr encodingText(SinkPtr output, const std::string& encoding) {
    return std::make_unique<EncodingSink>(std::move(output), encoding);
}

} // namespace skep
