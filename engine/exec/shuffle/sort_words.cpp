#include "exec/shuffle/sort_words.h"

#include "exec/keys/key_bits.h"

#include <algorithm>

namespace skep::exec {
namespace {

constexpr size_t restBytes = 7; // of a long text in each later word; the last byte says how many are left
constexpr uint64_t moreFollows = 16; // that byte, when the text goes on
constexpr size_t chunksPerJob = 64;

Int128 numberOf(int64_t value) { return value; }
Int128 numberOf(double value) { return orderedBits(value); }
Int128 numberOf(Int128 value) { return value; }
Int128 numberOf(std::string_view text) { return text.size(); }

/// Of a column's numbers, or of the lengths of its texts.
struct Range {
    Int128 least = ~(UInt128{1} << 127);
    Int128 most = UInt128{1} << 127;

    void add(Range other) {
        least = std::min(least, other.least);
        most = std::max(most, other.most);
    }
};

template <class T>
Range rangeOf(const Column& column) {
    using Number = std::conditional_t<std::is_same_v<T, int64_t>, int64_t, Int128>;
    const std::span<const T> values = column.values<T>();
    size_t row = 0;
    while (row < values.size() && column.isNull(row))
        ++row;
    if (row == values.size())
        return {};
    const auto first = static_cast<Number>(numberOf(values[row]));
    Number least = first;
    Number most = first;
    const uint8_t* nulls = column.nulls().empty() ? nullptr : column.nulls().data();
    for (; row < values.size(); ++row) {
        auto number = static_cast<Number>(numberOf(values[row]));
        if (nulls)
            number ^= (number ^ first) & -static_cast<Number>(nulls[row]);
        least = std::min(least, number);
        most = std::max(most, number);
    }
    return {least, most};
}

Range rangeOf(const ChunkedColumn& column, Workers& workers) {
    const std::span<const ColumnPtr> chunks = column.chunks();
    std::vector<Range> ranges(chunks.size() / chunksPerJob + 1);
    workers.forEach(ranges.size(), [&](size_t job, size_t) {
        for (size_t i = job * chunksPerJob; i < std::min(chunks.size(), (job + 1) * chunksPerJob); ++i)
            ranges[job].add(
                withStorage(column.type().storage(), [&]<class T> { return rangeOf<T>(*chunks[i]); }));
    });
    for (const Range& range : ranges)
        ranges[0].add(range);
    return ranges[0];
}

uint64_t bigEndianStart(std::string_view text) { return __builtin_bswap64(leadingBytes(text)); }

} // namespace

SortWords::SortWords(std::vector<SortColumn> columns, Workers& workers) : columns_(std::move(columns)) {
    for (size_t column = 0; column < columns_.size(); ++column)
        addColumn(column, workers);
    for (Word& word : words_) {
        auto* bit = word.columns.begin() + word.bits;
        for (const Piece& piece : word.pieces)
            std::fill_n(bit -= piece.bits, piece.bits, piece.column);
    }
}

void SortWords::addColumn(size_t column, Workers& workers) {
    const ChunkedColumn& values = *columns_[column].values;
    const Range range = rangeOf(values, workers);
    if (range.least > range.most)
        return;
    if (values.hasNulls())
        addBits({.column = column, .code = Code::Null, .bits = 1});

    if (values.type().storage() != Storage::Bytes) {
        const UInt128 spread = static_cast<UInt128>(range.most) - static_cast<UInt128>(range.least);
        const int highBits = std::bit_width(static_cast<uint64_t>(spread >> 64));
        const int lowBits = highBits > 0 ? 64 : std::bit_width(static_cast<uint64_t>(spread));
        const Code low = values.type().storage() == Storage::Wide ? Code::WideLow : Code::Number;
        addBits({column, Code::WideHigh, range.least, 0, highBits});
        addBits({column, low, range.least, 0, lowBits});
    } else if (range.most < 8) {
        const int bytes = static_cast<int>(range.most);
        addBits({.column = column, .code = Code::ShortText, .least = bytes, .bits = 8 * bytes + 3});
    } else {
        addBits({.column = column, .code = Code::TextStart, .bits = 64});
        words_.push_back({{{.column = column, .code = Code::TextRest, .bits = 64}}, 64});
    }
}

void SortWords::addBits(Piece piece) {
    for (int left = piece.bits; left > 0; left -= piece.bits) {
        if (words_.empty() || words_.back().bits == 64)
            words_.emplace_back();
        piece.bits = std::min(left, 64 - words_.back().bits);
        piece.shift = left - piece.bits;
        words_.back().pieces.push_back(piece);
        words_.back().bits += piece.bits;
    }
}

void SortWords::load(Cursor cursor, RowRefs rows, uint64_t* words) const {
    std::fill_n(words, rows.size(), 0);
    for (const Piece& piece : words_[cursor.word].pieces)
        loadPiece(piece, 8 + cursor.textOffset, rows, words);
}

void SortWords::loadPiece(const Piece& piece, size_t textOffset, RowRefs rows, uint64_t* words) const {
    const SortColumn& column = columns_[piece.column];
    const ChunkedColumn& values = *column.values;
    const bool isNullBit = piece.code == Code::Null;
    const uint64_t flip = (isNullBit ? column.nullsFirst : !column.ascending) ? UINT64_MAX : 0;
    const auto append = [&, bits = piece.bits, shift = piece.shift](auto codeOf) {
        const uint64_t mask = UINT64_MAX >> (64 - bits);
        const bool zeroNulls = values.hasNulls() && !isNullBit;
        uint64_t* word = words;
        for (const RowRef row : rows) {
            const uint64_t code = codeOf(row) & (zeroNulls ? uint64_t{values.isNull(row)} - 1 : UINT64_MAX);
            *word = *word << (bits - 1) << 1 | ((code ^ flip) >> shift & mask);
            ++word;
        }
    };
    const auto least = static_cast<UInt128>(piece.least);
    // Texts are gathered first and read in turn, so that the cache misses of many rows overlap.
    const bool readsText = !isNullBit && values.type().storage() == Storage::Bytes;
    const Column texts = readsText ? values.gather(rows) : Column(TypeKind::String);
    const auto appendText = [&](auto codeOf) {
        const std::span<const std::string_view> all = texts.values<std::string_view>();
        append([&, next = size_t{0}](RowRef) mutable {
            __builtin_prefetch(all[std::min(next + prefetchDistance, all.size() - 1)].data());
            return codeOf(all[next++]);
        });
    };
    switch (piece.code) {
    case Code::Null: return append([&](RowRef row) -> uint64_t { return values.isNull(row); });
    case Code::Number:
        if (values.type().storage() == Storage::Real)
            return append(
                [&](RowRef row) -> uint64_t { return orderedBits(values.at<double>(row)) - least; });
        return append([&](RowRef row) -> uint64_t { return values.at<int64_t>(row) - least; });
    case Code::WideHigh:
        return append([&](RowRef row) -> uint64_t { return (values.at<Int128>(row) - least) >> 64; });
    case Code::WideLow: return append([&](RowRef row) -> uint64_t { return values.at<Int128>(row) - least; });
    case Code::ShortText:
        return appendText([unused = 61 - 8 * static_cast<int>(least)](std::string_view text) {
            return bigEndianStart(text) >> unused | text.size();
        });
    case Code::TextStart: return appendText(bigEndianStart);
    case Code::TextRest:
        return appendText([textOffset](std::string_view whole) {
            const uint64_t bytes = bigEndianStart(whole.substr(std::min(textOffset, whole.size())));
            return (bytes & ~uint64_t{0xff}) | std::min(whole.size() + 8 - textOffset, moreFollows);
        });
    }
}

bool SortWords::textGoesOn(Cursor cursor, uint64_t word) const {
    const Piece& piece = words_[cursor.word].pieces[0];
    return isText(cursor) && ((columns_[piece.column].ascending ? word : ~word) & 0xff) == moreFollows;
}

SortWords::Cursor SortWords::after(Cursor cursor, bool inText) {
    return inText ? Cursor{cursor.word, cursor.textOffset + restBytes} : Cursor{cursor.word + 1};
}

} // namespace skep::exec
