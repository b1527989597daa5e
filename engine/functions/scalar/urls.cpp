#include "functions/families.h"
#include "functions/rowwise.h"
#include "functions/table/row_generator.h"
#include "types/digits.h"
#include "types/utf8.h"

#include <algorithm>

namespace skep {
namespace {

/// Cuts off and returns what follows the first `mark`.
Item cutAfter(Text& text, char mark) {
    const size_t at = text.find(mark);
    if (at == Text::npos)
        return std::nullopt;
    return std::exchange(text, text.substr(0, at)).substr(at + 1);
}

/// A URL's parts as java.net.URL finds them. Nothing is decoded.
class Url {
public:
    /// Nothing if it has a protocol that Java does not know, or a port that is no number.
    static std::optional<Url> parse(Text text) {
        Url url;
        text = trimmed(text);
        for (const Text protocol : {"http", "https", "ftp", "file", "jar", "mailto"})
            if (text.size() > protocol.size() && text[protocol.size()] == ':' &&
                takeIgnoringCase(text, protocol)) {
                url.protocol_ = protocol;
                break;
            }
        if (url.protocol_.empty())
            return std::nullopt;
        text.remove_prefix(1);
        url.reference_ = cutAfter(text, '#');
        if (text.starts_with("//")) {
            const auto end =
                std::find_if(text.begin() + 2, text.end(), [](char c) { return c == '/' || c == '?'; });
            url.authority_ = Text(text.begin() + 2, end);
            text = Text(end, text.end());
        }
        url.file_ = text;
        url.query_ = cutAfter(text, '?');
        url.path_ = text;
        return url.readAuthority() ? std::optional(url) : std::nullopt;
    }

    Item part(Text name) const {
        const std::pair<Text, Item> parts[] = {
            {"HOST", host_},         {"PATH", path_}, {"QUERY", query_},         {"REF", reference_},
            {"PROTOCOL", protocol_}, {"FILE", file_}, {"AUTHORITY", authority_}, {"USERINFO", user_}};
        const auto* found = std::ranges::find(parts, name, &std::pair<Text, Item>::first);
        return found == std::end(parts) ? Item() : found->second;
    }

    Item parameter(Text key) const {
        for (Item rest = query_; rest;) {
            Text pair = *rest;
            rest = cutAfter(pair, '&');
            if (pair.size() > key.size() && pair[key.size()] == '=' && pair.starts_with(key))
                return pair.substr(key.size() + 1);
        }
        return std::nullopt;
    }

private:
    bool readAuthority() {
        host_ = authority_.value_or("");
        if (const Item afterUser = cutAfter(host_, '@')) {
            const bool single = afterUser->find('@') == Text::npos;
            user_ = single ? Item(host_) : Item();
            host_ = single ? *afterUser : "";
        }
        const size_t colon = host_.find(':', host_.starts_with('[') ? host_.find(']') : 0);
        const Text port = colon == Text::npos ? "" : host_.substr(colon + 1);
        host_ = host_.substr(0, colon);
        return std::ranges::all_of(port, isDigit);
    }

    Text protocol_, host_, path_, file_;
    Item authority_, user_, query_, reference_;
};

Item parseUrl(Text text, Text part, std::optional<Text> key) {
    const std::optional<Url> url = Url::parse(text);
    if (!url || (key && part != "QUERY"))
        return std::nullopt;
    return key ? url->parameter(*key) : url->part(part);
}

BoundGenerator bindParseUrlTuple(Call& call) {
    call.requireCount(2, Call::anyNumber);
    for (const size_t i : call.indexes())
        call.takeText(i);
    return bindGenerator(tupleColumns(call.size() - 1), [](Row& row, Outputs outputs) {
        constexpr Text query = "QUERY:";
        const std::optional<Url> url = Url::parse(row[0].value_or(""));
        for (size_t i = 0; i < outputs.size(); ++i) {
            const Text part = row[i + 1].value_or("");
            outputs[i].appendItem(!url                      ? Item()
                                  : part.starts_with(query) ? url->parameter(part.substr(query.size()))
                                                            : url->part(part));
        }
    });
}

} // namespace

void addUrls(Registry& registry) {
    registry.add("parse_url(url, part[, key])",
                 "A URL's 'HOST', 'PATH', 'QUERY', 'REF', 'PROTOCOL', 'FILE', 'AUTHORITY' or 'USERINFO'; "
                 "with a key, that parameter of the query.",
                 rowwise(parseUrl));
    registry.add("parse_url_tuple(url, part, ...)",
                 "One row with those parts of a URL. 'QUERY:key' is a parameter.", bindParseUrlTuple);
}

} // namespace skep
