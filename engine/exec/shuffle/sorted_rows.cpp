#include "exec/shuffle/sorted_rows.h"

#include "exec/shuffle/radix_sort.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace skep::exec {
namespace {

constexpr size_t sliceRows = 4096;     // words are loaded this many at a time, within the cache
constexpr size_t sharedRows = 1 << 16; // all cores split a run with more rows than this
constexpr int splitBits = 10;

using Cursor = SortWords::Cursor;

struct Run {
    size_t begin;
    size_t size;
};

/// Splits large runs by their top bits with all cores, then gives each core buckets to finish alone.
class Sorter {
public:
    Sorter(const std::vector<SortColumn>& columns, Workers& workers, SortedRows& sorted)
        : workers_(workers),
          key_(columns, workers),
          sorted_(sorted),
          scratch_(workers, [] { return WordRowBuffer(); }),
          words_(std::make_unique_for_overwrite<uint64_t[]>(sorted.rows.size())),
          all_{words_.get(), sorted.rows.data(), sorted.rows.size()} {}

    void sort() {
        start({0, all_.size}, {});
        while (!large_.empty()) {
            const Bucket bucket = large_.back();
            large_.pop_back();
            split(bucket);
        }
        std::ranges::sort(small_, std::greater(), [](const Bucket& bucket) { return bucket.run.size; });
        workers_.forEach(small_.size(),
                         [&](size_t i, size_t worker) { finish({small_[i].run}, small_[i].cursor, worker); });
    }

private:
    /// Rows that are equal before `cursor`, with that word loaded.
    struct Bucket {
        Run run;
        Cursor cursor;
    };

    WordRows rowsOf(Run run) const { return all_.part(run.begin, run.size); }

    void forSlices(Run run, size_t rows, const std::function<void(size_t, Run)>& action) {
        workers_.forEach((run.size + rows - 1) / rows, [&](size_t i, size_t) {
            action(i, {run.begin + i * rows, std::min(rows, run.size - i * rows)});
        });
    }

    void start(Run run, Cursor cursor) {
        if (key_.atEnd(cursor))
            return;
        forSlices(run, sliceRows, [&](size_t, Run slice) {
            key_.load(cursor, {all_.rows + slice.begin, slice.size}, all_.words + slice.begin);
        });
        add({run, cursor});
    }

    void add(Bucket bucket) {
        const size_t share = all_.size / (2 * workers_.size());
        (bucket.run.size > std::max(sharedRows, share) ? large_ : small_).push_back(bucket);
    }

    void split(Bucket bucket) {
        const WordRows rows = rowsOf(bucket.run);
        const int varying = rows.varyingBits();
        if (varying == 0)
            return start(bucket.run,
                         SortWords::after(bucket.cursor, key_.textGoesOn(bucket.cursor, rows.words[0])));

        const Digit digit{std::max(varying - splitBits, 0), std::min(varying, splitBits)};
        const size_t partRows = rows.size / (2 * workers_.size()) + 1;
        std::vector<std::vector<uint32_t>> places(2 * workers_.size(), std::vector<uint32_t>(digit.values()));
        forSlices(bucket.run, partRows,
                  [&](size_t i, Run part) { digit.count(rowsOf(part), places[i].data()); });
        std::vector<Run> runs;
        for (uint32_t value = 0, place = 0; value < digit.values(); ++value) {
            const uint32_t begin = place;
            for (std::vector<uint32_t>& part : places)
                place += std::exchange(part[value], place);
            if (place > begin)
                runs.push_back({bucket.run.begin + begin, place - begin});
        }
        const WordRows moved = scratch_[0].take(rows.size);
        forSlices(bucket.run, partRows,
                  [&](size_t i, Run part) { digit.scatter(rowsOf(part), places[i].data(), moved); });
        forSlices(bucket.run, partRows, [&](size_t, Run part) {
            moved.part(part.begin - bucket.run.begin, part.size).copyTo(rowsOf(part));
        });
        for (const Run run : runs) {
            if (run.begin > bucket.run.begin)
                sorted_.shared[run.begin] = columnOfChange(bucket.cursor, run.begin);
            add({run, bucket.cursor});
        }
    }

    uint16_t columnOfChange(Cursor cursor, size_t at) const {
        return key_.columnsOfBits(cursor)[std::bit_width(all_.words[at] ^ all_.words[at - 1]) - 1];
    }

    /// Sorts runs whose word is loaded, then the ties among them by the next word, and so on.
    void finish(std::vector<Run> runs, Cursor cursor, size_t worker) {
        while (!runs.empty()) {
            workers_.checkStop();
            const Cursor next = SortWords::after(cursor, false);
            const bool lastWord = key_.atEnd(next) && !key_.isText(cursor);
            std::vector<Run> tied;
            std::vector<Run> tiedInText;
            for (const Run run : runs) {
                radixSort(rowsOf(run), scratch_[worker].take(run.size));
                markChanges(run, cursor);
                if (!lastWord)
                    findTies(run, cursor, tied, tiedInText);
            }
            if (key_.atEnd(next))
                tied.clear();
            if (tiedInText.empty()) {
                runs = std::move(tied);
                cursor = next;
            } else {
                load(tied, next);
                finish(std::move(tied), next, worker);
                runs = std::move(tiedInText);
                cursor = SortWords::after(cursor, true);
            }
            load(runs, cursor);
        }
    }

    void markChanges(Run run, Cursor cursor) {
        std::array<uint16_t, 65> columns; // by the width of the difference
        if (run.size <= columns.size()) {
            for (size_t at = run.begin + 1; at < run.begin + run.size; ++at)
                if (all_.words[at] != all_.words[at - 1])
                    sorted_.shared[at] = columnOfChange(cursor, at);
            return;
        }
        columns[0] = sorted_.shared[run.begin + 1];
        std::ranges::copy(key_.columnsOfBits(cursor), columns.begin() + 1);
        uint16_t* const shared = sorted_.shared.data();
        const uint64_t* const words = all_.words;
        for (size_t at = run.begin + 1; at < run.begin + run.size; ++at) {
            const uint64_t difference = words[at] ^ words[at - 1];
            shared[at] = columns[std::bit_width(difference | 1) - (difference == 0)];
        }
    }

    void findTies(Run run, Cursor cursor, std::vector<Run>& tied, std::vector<Run>& tiedInText) const {
        const uint64_t* const end = all_.words + run.begin + run.size;
        for (const uint64_t* first = all_.words + run.begin;
             (first = std::adjacent_find(first, end)) != end;) {
            const uint64_t* last =
                std::find_if(first, end, [first](uint64_t word) { return word != *first; });
            (key_.textGoesOn(cursor, *first) ? tiedInText : tied)
                .push_back({static_cast<size_t>(first - all_.words), static_cast<size_t>(last - first)});
            first = last;
        }
    }

    /// Loads all runs in one sweep, so that their cache misses overlap.
    void load(const std::vector<Run>& runs, Cursor cursor) {
        std::vector<RowRef> rows;
        for (const Run run : runs)
            for (const RowRef row : std::span(all_.rows + run.begin, run.size))
                rows.push_back(row);
        if (rows.empty())
            return;
        std::vector<uint64_t> words(rows.size());
        key_.load(cursor, rows, words.data());
        const uint64_t* word = words.data();
        for (const Run run : runs)
            for (uint64_t& loaded : std::span(all_.words + run.begin, run.size))
                loaded = *word++;
    }

    Workers& workers_;
    SortWords key_;
    SortedRows& sorted_;
    PerWorker<WordRowBuffer> scratch_;
    std::unique_ptr<uint64_t[]> words_;
    WordRows all_;
    std::vector<Bucket> large_;
    std::vector<Bucket> small_;
};

} // namespace

SortedRows sortRows(std::span<const size_t> chunkSizes, const std::vector<SortColumn>& columns,
                    Workers& workers) {
    SortedRows sorted;
    sorted.rows.resize(std::reduce(chunkSizes.begin(), chunkSizes.end()));
    if (sorted.rows.empty())
        return sorted;
    RowRef* row = sorted.rows.data();
    for (size_t chunk = 0; chunk < chunkSizes.size(); row += chunkSizes[chunk++])
        std::iota(row, row + chunkSizes[chunk], chunk << chunkBits);
    sorted.shared.assign(sorted.rows.size(), columns.size());
    sorted.shared[0] = 0;
    Sorter(columns, workers, sorted).sort();
    return sorted;
}

} // namespace skep::exec
