#include "types/charset.h"

#include "types/error.h"

#include <fmt/core.h>
#include <iconv.h>

#include <cerrno>

namespace skep {
namespace {

iconv_t openConversion(const std::string& from, const std::string& to) {
    iconv_t state = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<intptr_t>(state) == -1)
        throw semanticError(
            fmt::format("The encoding '{}' is not known. `iconv --list` names those that are.",
                        from == CharsetConverter::utf8 ? to : from));
    return state;
}

} // namespace

CharsetConverter::CharsetConverter(const std::string& from, const std::string& to)
    : from_(from), to_(to), state_(openConversion(from, to), iconv_close) {}

CharsetConverter::Stop CharsetConverter::convert(std::string_view& text, std::string& out) {
    int failure = E2BIG;
    while (failure == E2BIG) {
        size_t room = 2 * text.size() + 16;
        out.resize(out.size() + room);
        char* to = out.data() + out.size() - room;
        char* from = const_cast<char*>(text.data());
        size_t left = text.size();
        failure = iconv(state_.get(), &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
        out.resize(out.size() - room);
        text = {from, left};
    }
    return failure == 0 ? Stop::AtEnd : failure == EINVAL ? Stop::InsideCharacter : Stop::AtBadCharacter;
}

} // namespace skep
