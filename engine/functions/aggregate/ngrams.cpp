#include "functions/aggregate/states.h"
#include "functions/families.h"
#include "types/item.h"
#include "types/ordering.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {
namespace {

/// Counts exactly. Each n-gram is kept as a packed array of its words.
struct Ngrams {
    using State = std::unordered_map<std::string, double>;

    std::vector<std::optional<std::string>> context; // a word that must stand there, or a blank to fill
    size_t wanted;
    bool nested; // whether a value is an array of sentences

    void add(State* states, RowList groups, Columns arguments) const {
        Packer packer;
        foldValues<std::string_view>(states, groups, *arguments[0],
                                     [&](State& counts, std::string_view bytes) {
                                         if (!nested)
                                             return countIn(Packed(bytes), counts, packer);
                                         for (const Item sentence : Packed(bytes))
                                             countIn(Packed(sentence.value_or("")), counts, packer);
                                     });
    }

    void countIn(Packed words, State& counts, Packer& packer) const {
        for (size_t start = 0; start + context.size() <= words.size(); ++start) {
            bool fits = true;
            for (size_t i = 0; i < context.size(); ++i) {
                if (context[i])
                    fits = fits && words[start + i] == Item(*context[i]);
                else
                    packer.addItem(words[start + i]);
            }
            if (const std::string_view ngram = packer.finish(); fits)
                ++counts[std::string(ngram)];
        }
    }

    void merge(State* states, RowList groups, const Column& partials) const {
        foldValues<std::string_view>(states, groups, partials, [](State& counts, std::string_view bytes) {
            const Packed pairs(bytes);
            for (size_t i = 0; i < pairs.size(); i += 2)
                counts[std::string(*pairs[i])] += fromBytes<double>(*pairs[i + 1]);
        });
    }

    void partial(const State& counts, Column& out, size_t row) const {
        Packer packer;
        for (const auto& [ngram, count] : counts) {
            packer.addItem(ngram);
            packer.add(count);
        }
        setBytes(out, row, packer.finish());
    }

    void result(const State& counts, Column& out, size_t row) const {
        if (counts.empty())
            return out.setNull(row);
        std::vector<std::pair<std::string_view, double>> ranking(counts.begin(), counts.end());
        std::ranges::sort(ranking, [words = DataType::array(TypeKind::String)](const auto& a, const auto& b) {
            return a.second != b.second ? a.second > b.second : compareItems(a.first, b.first, words) < 0;
        });
        Packer array, entry;
        for (const auto& [ngram, count] : std::span(ranking).first(std::min(wanted, ranking.size()))) {
            entry.add(ngram);
            entry.add(count);
            array.add(entry.finish());
        }
        setBytes(out, row, array.finish());
    }
};

size_t takeCount(Call& call, size_t index, int64_t most) {
    const int64_t count = call.constantInteger(index);
    if (count < 1 || count > most)
        throw semanticError(
            fmt::format("Argument {} of {} must be from 1 to {}.", index + 1, call.signature, most));
    return count;
}

BoundAggregate bindNgrams(Call& call, bool hasContext) {
    call.requireCount(3, 4);
    const DataType words = DataType::array(TypeKind::String);
    const bool nested = call.type(0) == DataType::array(words);
    if (!nested && call.type(0) != words)
        call.refuse(0, "an array of strings, or an array of those");
    Ngrams ngrams{.wanted = takeCount(call, 2, INT32_MAX), .nested = nested};
    if (hasContext) {
        call.require(1, call.type(1) == words, "an array of words and NULLs");
        const Value context = call.requireConstant(1);
        for (const Item word : Packed(*itemOf(context)))
            ngrams.context.emplace_back(word);
        if (std::ranges::all_of(ngrams.context, [](const auto& word) { return word.has_value(); }))
            throw semanticError("The context of context_ngrams() needs a NULL for each word to be found.");
    } else {
        ngrams.context.resize(takeCount(call, 1, 1000));
    }
    const DataType entry = DataType::structure({{"ngram", words}, {"estfrequency", TypeKind::Double}});
    return bindStates(ngrams, DataType::array(entry), TypeKind::Binary, words.name());
}

} // namespace

void addNgrams(Registry& registry) {
    registry.add("ngrams(sentences, n, k)", "The k most frequent runs of n words, with their counts.",
                 [](Call& call) { return bindNgrams(call, false); });
    registry.add("context_ngrams(sentences, context, k)",
                 "The k most frequent ways to fill the NULLs of a context such as array('i', 'like', NULL).",
                 [](Call& call) { return bindNgrams(call, true); });
}

} // namespace skep
