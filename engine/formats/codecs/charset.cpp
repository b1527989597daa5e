#include "formats/codecs/charset.h"

#include "types/error.h"
#include "types/utf8.h"

#include <fmt/core.h>
#include <iconv.h>

#include <cerrno>

namespace skep {
namespace {

constexpr const char* utf8 = "UTF-8";

class Converter {
public:
    enum class Stop { AtEnd, InsideCharacter, AtBadCharacter };

    Converter(const std::string& from, const std::string& to) : state_(iconv_open(to.c_str(), from.c_str())) {
        if (reinterpret_cast<intptr_t>(state_) == -1)
            throw semanticError(
                fmt::format("The encoding '{}' is not known. `iconv --list` names those that are.",
                            from == utf8 ? to : from));
    }
    Converter(const Converter&) = delete;
    ~Converter() { iconv_close(state_); }

    /// Appends what it can convert, and moves `text` past that.
    Stop convert(std::string_view& text, std::string& out) {
        int failure = E2BIG;
        while (failure == E2BIG) {
            size_t room = 2 * text.size() + 16;
            out.resize(out.size() + room);
            char* to = out.data() + out.size() - room;
            char* from = const_cast<char*>(text.data());
            size_t left = text.size();
            failure = iconv(state_, &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
            out.resize(out.size() - room);
            text = {from, left};
        }
        return failure == 0 ? Stop::AtEnd : failure == EINVAL ? Stop::InsideCharacter : Stop::AtBadCharacter;
    }

private:
    iconv_t state_;
};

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
                const Converter::Stop stop = converter_.convert(text, decoded_);
                if (stop == Converter::Stop::AtEnd || (stop == Converter::Stop::InsideCharacter && !ended))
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
    Converter converter_;
    std::string unread_;
    std::string decoded_;
};

class EncodingSink : public ByteSink {
public:
    EncodingSink(SinkPtr output, const std::string& encoding)
        : output_(std::move(output)), encoding_(encoding), converter_(utf8, encoding) {}

    void write(std::string_view text) override {
        encoded_.clear();
        if (!text.empty() && converter_.convert(text, encoded_) != Converter::Stop::AtEnd)
            throw executionError(fmt::format("The table's encoding, {}, has no character '{}'.", encoding_,
                                             firstCharacters(text, 1)));
        output_->write(encoded_);
    }

    void finish() override { output_->finish(); }

private:
    SinkPtr output_;
    std::string encoding_;
    Converter converter_;
    std::string encoded_;
};

} // namespace

void checkEncoding(const std::string& encoding) { const Converter opened(encoding, utf8); }

SourcePtr decodingText(SourcePtr input, const std::string& encoding) {
    return std::make_unique<DecodingSource>(std::move(input), encoding);
}

SinkPtr encodingText(SinkPtr output, const std::string& encoding) {
    return std::make_unique<EncodingSink>(std::move(output), encoding);
}

} // namespace skep
