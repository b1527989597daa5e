#include "formats/serde/field_parser.h"

#include "types/number_text.h"

namespace skep {
namespace {

/// The parts of a text between the separators of one level.
class Pieces {
public:
    Pieces(const DelimitedSyntax& syntax, std::string_view text, size_t level)
        : syntax_(syntax), rest_(text), level_(level) {}

    Item rest() const { return rest_; }

    Item next() {
        if (!rest_)
            return std::nullopt;
        const std::string_view text = *rest_;
        const size_t end = syntax_.find(text, level_);
        rest_ = end == std::string_view::npos ? Item() : text.substr(end + 1);
        return text.substr(0, end);
    }

private:
    const DelimitedSyntax& syntax_;
    Item rest_;
    size_t level_;
};

std::string_view unescaped(std::string_view text, std::optional<char> escape, Arena& arena) {
    if (!escape || text.find(*escape) == std::string_view::npos)
        return text;
    char* const start = arena.allocate(text.size());
    char* out = start;
    for (size_t at = 0; at < text.size(); ++at) {
        char byte = text[at];
        if (byte == *escape && at + 1 < text.size()) {
            byte = text[++at];
            byte = byte == 'n' ? '\n' : byte == 'r' ? '\r' : byte;
        }
        *out++ = byte;
    }
    return {start, out};
}

/// Takes fields apart, down to the texts of their primitives.
class FieldSplitter {
public:
    FieldSplitter(const DelimitedSyntax& syntax, Arena& arena) : syntax_(syntax), arena_(arena) {}

    void add(TextColumn& column, Item text, size_t level) {
        if (!text || *text == syntax_.nullText)
            return column.addNull();
        Pieces pieces(syntax_, *text, level);
        switch (column.type().kind()) {
        case TypeKind::Array:
            while (!text->empty() && pieces.rest())
                add(column.child(0), pieces.next(), level + 1);
            return column.add();
        case TypeKind::Map:
            while (!text->empty() && pieces.rest())
                addEntry(column, *pieces.next(), level + 1);
            return column.add();
        case TypeKind::Struct: return addStruct(column, pieces, level + 1);
        case TypeKind::Union: return addUnion(column, pieces, level + 1);
        default: return column.add(column.type().isText() ? unescaped(*text, syntax_.escape, arena_) : *text);
        }
    }

private:
    void addEntry(TextColumn& map, std::string_view entry, size_t level) {
        Pieces pieces(syntax_, entry, level);
        add(map.child(0), pieces.next(), level + 1);
        add(map.child(1), pieces.rest(), level + 1);
    }

    void addStruct(TextColumn& column, Pieces pieces, size_t level) {
        const size_t count = column.type().children().size();
        for (size_t i = 0; i < count; ++i)
            add(column.child(i), syntax_.lastTakesRest && i + 1 == count ? pieces.rest() : pieces.next(),
                level);
        column.add();
    }

    void addUnion(TextColumn& column, Pieces pieces, size_t level) {
        const size_t count = column.type().children().size();
        const std::string_view tagText = *pieces.next();
        const auto tag = static_cast<size_t>(parseInteger(tagText, 8).value_or(-1));
        if (tag >= count)
            return column.addMisfit();
        for (size_t i = 0; i < count; ++i)
            add(column.child(i), i == tag ? pieces.rest() : Item(), level);
        column.child(count).add(tagText);
        column.add();
    }

    const DelimitedSyntax& syntax_;
    Arena& arena_;
};

} // namespace

MisfitRows FieldParser::parse(std::span<const std::string_view> fields, Column& column) const {
    if (syntax_.escape && column.type().isText()) {
        std::vector<std::string_view> texts(fields.begin(), fields.end());
        Arena& arena = column.arena();
        for (std::string_view& text : texts)
            text = unescaped(text, syntax_.escape, arena);
        return primitives_.parse(texts, column);
    }
    if (!column.type().isNested())
        return primitives_.parse(fields, column);
    Arena arena;
    FieldSplitter splitter(syntax_, arena);
    TextColumn texts(column.type());
    for (size_t row = 0; row < fields.size(); ++row)
        splitter.add(texts, column.isNull(row) ? Item() : fields[row], 1);
    MisfitRows misfits;
    column = texts.finish(primitives_, misfits);
    return misfits;
}

} // namespace skep
