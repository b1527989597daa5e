#include "types/regex.h"

#include "types/error.h"
#include "types/regex_dialect.h"
#include "types/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

namespace skep {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

constexpr size_t mostStackBytes = 64 << 20;

PCRE2_SPTR unitsOf(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string describe(int error) {
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(error, message, sizeof message);
    return reinterpret_cast<const char*>(message);
}

} // namespace

struct Regex::Code {
    std::string pattern;
    Owned<pcre2_code> compiled;
    bool jit;
};

struct Regex::Match {
    explicit Match(const Code& code)
        : data(pcre2_match_data_create_from_pattern(code.compiled.get(), nullptr), pcre2_match_data_free) {}

    Owned<pcre2_match_data> data;
    const size_t* offsets = pcre2_get_ovector_pointer(data.get());
    Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
    Owned<pcre2_jit_stack> largeStack{nullptr, pcre2_jit_stack_free};
};

Regex::Regex(std::string_view pattern, Extent extent, bool ignoreCase) {
    const std::string translated = toPcreDialect(pattern);
    const Owned<pcre2_compile_context> context(pcre2_compile_context_create(nullptr),
                                               pcre2_compile_context_free);
    pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
    const uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C |
                             (ignoreCase ? PCRE2_CASELESS : 0) |
                             (extent == Extent::WholeText ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0);
    int error = 0;
    size_t offset = 0;
    Owned<pcre2_code> compiled(
        pcre2_compile(unitsOf(translated), translated.size(), options, &error, &offset, context.get()),
        pcre2_code_free);
    if (!compiled)
        throw semanticError(
            fmt::format("'{}' is not a valid regular expression: {}.", pattern, describe(error)));
    const bool jit = pcre2_jit_compile(compiled.get(), PCRE2_JIT_COMPLETE) == 0;
    code_ = std::make_shared<const Code>(Code{std::string(pattern), std::move(compiled), jit});
    match_ = std::make_unique<Match>(*code_);
}

Regex::Regex(const Regex& other) : code_(other.code_), match_(std::make_unique<Match>(*code_)) {}

Regex::~Regex() = default;

bool Regex::findFrom(std::string_view text, size_t start) {
    text_ = text;
    const int outcome =
        (code_->jit ? pcre2_jit_match : pcre2_match)(code_->compiled.get(), unitsOf(text), text.size(), start,
                                                     0, match_->data.get(), match_->context.get());
    if (outcome >= PCRE2_ERROR_NOMATCH)
        return outcome >= 0;
    if (outcome != PCRE2_ERROR_JIT_STACKLIMIT || match_->largeStack)
        throw executionError(fmt::format("The regular expression '{}' gave up on a text of {} bytes: {}.",
                                         code_->pattern, text.size(), describe(outcome)));
    match_->largeStack.reset(pcre2_jit_stack_create(mostStackBytes / 64, mostStackBytes, nullptr));
    pcre2_jit_stack_assign(match_->context.get(), nullptr, match_->largeStack.get());
    return findFrom(text, start);
}

bool Regex::findNext() {
    std::string_view rest = text_.substr(match_->offsets[1]);
    if (match_->offsets[0] == match_->offsets[1]) {
        if (rest.empty())
            return false;
        takeCharacter(rest);
    }
    return findFrom(text_, text_.size() - rest.size());
}

size_t Regex::groupCount() const { return pcre2_get_ovector_count(match_->data.get()) - 1; }

std::optional<size_t> Regex::groupNamed(const std::string& name) const {
    const int index = pcre2_substring_number_from_name(code_->compiled.get(), unitsOf(name));
    return index < 0 ? std::nullopt : std::optional<size_t>(index);
}

std::optional<std::string_view> Regex::group(size_t index) const {
    const size_t begin = match_->offsets[2 * index];
    if (begin == PCRE2_UNSET)
        return std::nullopt;
    return text_.substr(begin, match_->offsets[2 * index + 1] - begin);
}

} // namespace skep
