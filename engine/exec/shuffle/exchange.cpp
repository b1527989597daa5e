#include "exec/shuffle/exchange.h"

#include "exec/keys/key_bits.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace skep::exec {
namespace {

constexpr size_t sliceRows = 4096;
constexpr size_t hadoopInsertionSortRows = 12;

ColumnPtr constantChunk(int64_t value) { return share(Column::filled(TypeKind::BigInt, value, chunkRows)); }

/// Where each input's values start among the stored columns, and where the last ones end.
std::vector<size_t> valueStarts(const Exchange::Layout& layout, size_t firstKey) {
    std::vector<size_t> starts{firstKey + layout.keys.size()};
    for (const size_t width : layout.widths)
        starts.push_back(starts.back() + width - layout.keys.size());
    return starts;
}

} // namespace

Exchange::Exchange(Workers& workers, Layout layout)
    : workers_(workers),
      layout_(std::move(layout)),
      firstValues_(valueStarts(layout_, firstKey)),
      sent_(layout_.widths.size()),
      rows_(firstValues_.back()),
      counts_(workers, [this] { return ReducerCounts(layout_.reducers); }) {}

Positions Exchange::storedColumns(size_t input, const Positions& columns) const {
    const size_t keys = layout_.keys.size();
    Positions stored;
    for (const size_t column : columns)
        stored.push_back(column < keys ? firstKey + column : firstValues_[input] + column - keys);
    return stored;
}

void Exchange::add(size_t input, const Rows& rows, const Morsel& morsel) {
    static const ColumnPtr zeros = constantChunk(0);
    static const ColumnPtr ones = constantChunk(1);
    countBytes(rows, morsel.worker);
    Batch stored{std::vector<ColumnPtr>(firstValues_.back()), rows.batch.rows};
    stored.columns[reducerColumn] = rows.reducers ? rows.reducers : zeros;
    stored.columns[weightsColumn] = rows.weights ? rows.weights : ones;
    const auto values = rows.batch.columns.begin() + static_cast<ptrdiff_t>(layout_.keys.size());
    std::copy(rows.batch.columns.begin(), values, stored.columns.data() + firstKey);
    std::copy(values, rows.batch.columns.end(), stored.columns.data() + firstValues_[input]);
    const uint64_t sent = rows.weights ? sumOf(*rows.weights) : stored.rows;

    const std::scoped_lock lock(mutex_);
    sent_[input] += sent;
    weighted_ |= rows.weights != nullptr;
    chunks_.push_back({{input, morsel.source, morsel.index, chunks_.size()}, morsel.task, std::move(stored)});
}

void Exchange::countBytes(const Rows& rows, size_t worker) {
    ReducerCounts& counts = counts_[worker];
    const size_t measured = rows.valueBytes ? layout_.keys.size() : rows.batch.columns.size();
    uint64_t fixed = rows.valueBytes.value_or(0);
    std::vector<const std::string_view*> texts;
    for (size_t i = 0; i < measured; ++i) {
        withStorage(rows.batch[i].type().storage(), [&]<class T> {
            if constexpr (std::is_same_v<T, std::string_view>)
                texts.push_back(rows.batch[i].values<T>().data());
            else if (rows.batch[i].type().kind() != TypeKind::Void)
                fixed += sizeof(T);
        });
    }
    const int64_t* reducers = rows.reducers ? rows.reducers->values<int64_t>().data() : nullptr;
    const int64_t* weights = rows.weights ? rows.weights->values<int64_t>().data() : nullptr;
    uint64_t toFirst = 0;
    for (size_t row = 0; row < rows.batch.rows; ++row) {
        uint64_t bytes = fixed;
        for (const std::string_view* text : texts)
            bytes += text[row].size();
        bytes *= weights ? weights[row] : 1;
        if (reducers)
            counts.addBytes(reducers[row], bytes);
        else
            toFirst += bytes;
    }
    counts.addBytes(0, toFirst);
}

void Exchange::reverseSmallMappers() {
    for (auto first = chunks_.begin(), last = first; first != chunks_.end(); first = last) {
        size_t rows = 0;
        for (; last != chunks_.end() && last->task == first->task &&
               std::get<0>(last->order) == std::get<0>(first->order);
             ++last)
            rows += last->stored.rows;
        if (rows > hadoopInsertionSortRows)
            continue;
        std::reverse(first, last);
        for (Chunk& chunk : std::span(first, last)) {
            std::vector<uint32_t> backwards = rowRange(0, chunk.stored.rows);
            std::ranges::reverse(backwards);
            for (ColumnPtr& column : chunk.stored.columns)
                column = column ? share(column->gather(backwards)) : nullptr;
        }
    }
}

std::vector<Exchange::Slice> Exchange::sort(size_t keys) {
    std::ranges::sort(chunks_, {}, &Chunk::order);
    if (layout_.plainRows)
        reverseSmallMappers();
    for (const Chunk& chunk : std::exchange(chunks_, {})) {
        rows_.add(chunk.stored);
        inputs_.push_back(std::get<0>(chunk.order));
    }
    std::vector<Ordering> order = leadingOrder(layout_.keys, firstKey);
    order.insert(order.begin(), {reducerColumn});
    sorted_ = rows_.sort(order, workers_);
    if (!layout_.dealt)
        countKeys();
    return slices(sorted_, keys);
}

std::vector<Exchange::Slice> Exchange::slices(const SortedRows& sorted, size_t keys) const {
    const auto reducerOf = [&](RowRef row) { return rows_[reducerColumn].at<int64_t>(row); };
    std::vector<Slice> slices;
    size_t begin = 0;
    for (int reducer = 0; reducer < static_cast<int>(layout_.dealt ? 1 : layout_.reducers); ++reducer) {
        const size_t last =
            std::ranges::upper_bound(sorted.rows, reducer, {}, reducerOf) - sorted.rows.begin();
        do {
            size_t end =
                last - begin <= sliceRows ? last : sorted.runEnd(begin + sliceRows - 1, last, keys + 1);
            if (end - begin > 2 * sliceRows) {
                size_t runStart = begin + sliceRows - 1;
                while (runStart > begin && sorted.shared[runStart] > keys)
                    --runStart;
                end = runStart > begin ? runStart : end;
            }
            slices.push_back({reducer, begin, end});
            begin = end;
        } while (begin < last);
    }
    return slices;
}

uint64_t Exchange::weightOf(RowRefs rows) const {
    if (!weighted_)
        return rows.size();
    uint64_t weight = 0;
    for (const RowRef row : rows)
        weight += rows_[weightsColumn].at<int64_t>(row);
    return weight;
}

void Exchange::countKeys() {
    // DISTRIBUTE BY can partition by columns that do not lead the sort: those take a sort of their own.
    const size_t keys = layout_.counted.size();
    std::optional<SortedRows> own;
    if (std::ranges::any_of(layout_.counted,
                            [&](size_t column) { return column >= std::min(keys, layout_.keys.size()); })) {
        std::vector<Ordering> order{{reducerColumn}};
        for (const size_t column : storedColumns(0, layout_.counted))
            order.push_back({column});
        own = rows_.sort(order, workers_);
    }
    const SortedRows& sorted = own ? *own : sorted_;
    const std::vector<Slice> all = slices(sorted, keys);
    workers_.forEach(all.size(), [&](size_t i, size_t worker) {
        ReducerCounts& counts = counts_[worker];
        const RowRefs rows = RowRefs(sorted.rows).subspan(all[i].begin, all[i].end - all[i].begin);
        const Column weights = weighted_ ? rows_[weightsColumn].gather(rows) : Column(TypeKind::BigInt);
        const int64_t* weight = weights.values<int64_t>().data();
        for (size_t at = all[i].begin, end = 0; at < all[i].end; at = end) {
            end = sorted.runEnd(at, all[i].end, keys + 1);
            uint64_t sent = end - at;
            if (weighted_) {
                sent = std::reduce(weight, weight + (end - at));
                weight += end - at;
            }
            counts.addKey(all[i].reducer, sent, sorted.rows[at], at);
        }
    });
}

size_t Exchange::deal(size_t begin, size_t end, uint64_t seed, size_t worker) {
    const size_t reducers = layout_.reducers;
    const auto draw = [&] { return (scramble(scramble(++seed)) >> 32) * reducers >> 32; };
    const uint64_t weight = weightOf(rows(begin, end));
    if (weight == 1) {
        counts_[worker].addKey(draw(), 1, sorted_.rows[begin], begin);
        return 1;
    }
    std::vector<uint64_t> dealt(reducers);
    for (uint64_t row = 0; row < weight; ++row)
        ++dealt[draw()];
    for (size_t reducer = 0; reducer < reducers; ++reducer)
        if (dealt[reducer] > 0)
            counts_[worker].addKey(reducer, dealt[reducer], sorted_.rows[begin], begin);
    return reducers - std::ranges::count(dealt, 0);
}

Batch Exchange::gather(size_t input, const Positions& columns, RowRefs rows) const {
    return rows_.gather(storedColumns(input, columns), rows);
}

std::vector<ReducerProfile> Exchange::profile() {
    ReducerCounts total(layout_.reducers);
    for (const ReducerCounts* counts : counts_.all())
        total.merge(*counts);
    std::vector<ReducerProfile> profiles = total.profile(rows_, storedColumns(0, layout_.counted));
    if (layout_.dealt && sent_[0] > 0) {
        const uint64_t bytesPerRow = profiles[0].bytes / sent_[0];
        for (ReducerProfile& reducer : profiles)
            reducer.bytes = reducer.rows * bytesPerRow;
    }
    return profiles;
}

ColumnPtr reducersOf(const Batch& partitionKeys, size_t reducers, HashVersion version) {
    if (reducers == 1)
        return nullptr;
    std::vector<int32_t> hashes(partitionKeys.rows);
    for (const ColumnPtr& column : partitionKeys.columns)
        addToHiveHash(*column, hashes, version);
    Column chosen(TypeKind::BigInt, hashes.size());
    std::ranges::transform(hashes, chosen.values<int64_t>().begin(),
                           [reducers](int32_t hash) { return hivePartition(hash, reducers); });
    return share(std::move(chosen));
}

std::vector<int> tasksOf(std::span<const Exchange::Slice> slices) {
    std::vector<int> tasks(slices.size());
    std::ranges::transform(slices, tasks.begin(), &Exchange::Slice::reducer);
    return tasks;
}

} // namespace skep::exec
