#include "exec/join/reduce_join.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace skep::exec {
namespace {

constexpr size_t hotKeyShare = 16 << 10;

} // namespace

ReduceJoin::ReduceJoin(Workers& workers, const Operator& op, std::vector<Attributes> inputs,
                       Exchange& exchange, std::span<TempRows> temps)
    : Step(workers, op.outputs),
      join_(*op.as<Join>()),
      shuffled_(std::move(inputs)),
      needed_(shuffled_),
      exchange_(exchange),
      temps_(temps),
      joiners_(workers, [this] { return Joiner(join_, outputs(), needed_); }) {
    std::unordered_set<ColumnId> used;
    for (const Attribute& output : op.outputs)
        used.insert(output.id);
    for (const Join::Step& step : join_.steps)
        if (step.residual)
            forEachColumn(*step.residual, [&](ColumnId id) { used.insert(id); });
    for (size_t input = 0; input < needed_.size(); ++input) {
        std::erase_if(needed_[input], [&](const Attribute& column) { return !used.contains(column.id); });
        positions_.push_back(positionsOf(needed_[input], shuffled_[input]));
    }
}

std::vector<int> ReduceJoin::schedule() {
    const size_t keys = exchange_.layout().keys.size();
    for (const Exchange::Slice slice : exchange_.sort(keys))
        addShares(slice);
    for (size_t key = 0; key < keys; ++key)
        if (exchange_.key(key).hasNulls() && !join_.nullSafe[key])
            nullableKeys_.push_back(&exchange_.key(key));
    std::vector<int> tasks(shares_.size());
    std::ranges::transform(shares_, tasks.begin(), &Share::reducer);
    return tasks;
}

void ReduceJoin::addShares(Exchange::Slice slice) {
    Share share{slice.reducer, {{slice.begin, slice.end}}};
    const bool keepsRight = std::ranges::any_of(join_.steps, keepsUnmatchedRight, &Join::Step::kind);
    if (slice.end - slice.begin <= hotKeyShare || keepsRight || join_.setAside)
        return shares_.push_back(share);

    // So long a slice is one key, and its rows are in the order of their inputs.
    const RowRefs rows = exchange_.rows(slice.begin, slice.end);
    share.ranges.clear();
    for (size_t input = 0; input < needed_.size(); ++input) {
        const auto [first, last] =
            std::ranges::equal_range(rows, input, {}, [&](RowRef row) { return exchange_.inputOf(row); });
        share.ranges.emplace_back(slice.begin + (first - rows.begin()), slice.begin + (last - rows.begin()));
        share.hotKeyRows.push_back(last - first);
    }
    const bool allInner =
        std::ranges::count(join_.steps, JoinKind::Inner, &Join::Step::kind) == std::ssize(join_.steps);
    const size_t parted =
        allInner ? std::ranges::max_element(share.hotKeyRows) - share.hotKeyRows.begin() : 0;
    auto [begin, end] = share.ranges[parted];
    do {
        share.ranges[parted] = {begin, std::min(end, begin + hotKeyShare)};
        shares_.push_back(share);
        share.counts = false;
    } while ((begin += hotKeyShare) < end);
}

bool ReduceJoin::matchesNothing(RowRef row) const {
    return std::ranges::any_of(nullableKeys_, [row](const ChunkedColumn* key) { return key->isNull(row); });
}

void ReduceJoin::matchUp(const Share& share, std::vector<JoinInput>& inputs,
                         std::vector<std::vector<RowRef>>& rows) const {
    std::vector<RowRef> all;
    for (const auto& [begin, end] : share.ranges)
        all.insert(all.end(), exchange_.rows(begin, end).begin(), exchange_.rows(begin, end).end());

    // Rows with a NULL key match nothing, so each input's count as a key of their own.
    const size_t keyCount = exchange_.layout().keys.size();
    std::vector<uint32_t> keys(all.size());
    std::vector<uint32_t> origins(all.size());
    uint32_t key = 0;
    for (size_t i = 0; i < all.size(); ++i) {
        origins[i] = exchange_.inputOf(all[i]);
        if (i > 0) {
            const bool newKey =
                share.hotKeyRows.empty() && exchange_.startsRun(share.ranges[0].first + i, keyCount);
            key +=
                newKey | (!nullableKeys_.empty() && origins[i] != origins[i - 1] && matchesNothing(all[i]));
        }
        keys[i] = key;
    }
    for (size_t input = 0; input < inputs.size(); ++input) {
        std::vector<RowRange>& byKey = inputs[input].byKey;
        byKey.resize(key + 1);
        rows[input].resize(all.size() + 1);
        uint32_t count = 0;
        for (size_t i = 0; i < all.size(); ++i) {
            rows[input][count] = all[i];
            count += origins[i] == input;
            byKey[keys[i]].end = count;
        }
        rows[input].resize(count);
        for (size_t i = 1; i < byKey.size(); ++i)
            byKey[i].begin = byKey[i - 1].end;
    }
}

void ReduceJoin::countBuffered(const Share& share, std::span<const JoinInput> inputs, size_t worker) {
    std::vector<uint64_t> buffered(inputs[0].byKey.size());
    for (size_t input = 0; input < inputs.size(); ++input) {
        if (static_cast<int>(input) == join_.streamed)
            continue;
        if (!share.hotKeyRows.empty())
            buffered[0] += share.hotKeyRows[input];
        else
            std::ranges::transform(
                inputs[input].byKey, buffered, buffered.begin(),
                [](RowRange range, uint64_t rows) { return rows + range.end - range.begin; });
    }
    exchange_.counts(worker).addBuffered(share.reducer, std::reduce(buffered.begin(), buffered.end()),
                                         std::ranges::max(buffered));
}

void ReduceJoin::setAsideHotKeys(std::span<JoinInput> inputs, std::span<const std::vector<RowRef>> rows,
                                 const Morsel& morsel) {
    for (size_t key = 0; key < inputs[0].byKey.size(); ++key) {
        for (size_t hot = 0; hot < join_.setAside->temps.size(); ++hot) {
            const RowRange range = inputs[hot].byKey[key];
            if (static_cast<int>(hot) == join_.streamed ||
                range.end - range.begin < std::max<uint64_t>(join_.setAside->rows, 1))
                continue;
            for (size_t input = 0; input < inputs.size(); ++input) {
                RowRange& own = inputs[input].byKey[key];
                const RowRefs aside = RowRefs(rows[input]).subspan(own.begin, own.end - own.begin);
                const Positions columns = positionRange(0, shuffled_[input].size());
                if (!aside.empty())
                    temps_[join_.setAside->temps[hot][input]].add(exchange_.gather(input, columns, aside),
                                                                  morsel);
                own = {};
            }
        }
    }
}

void ReduceJoin::produce(const Morsel& morsel) {
    const Share& share = shares_[morsel.index];
    std::vector<JoinInput> inputs(needed_.size());
    std::vector<std::vector<RowRef>> rows(needed_.size());
    matchUp(share, inputs, rows);
    if (share.counts)
        countBuffered(share, inputs, morsel.worker);
    if (join_.setAside)
        setAsideHotKeys(inputs, rows, morsel);
    for (size_t input = 0; input < inputs.size(); ++input)
        inputs[input].rows = rows[input].empty() ? concatenate({}, needed_[input])
                                                 : exchange_.gather(input, positions_[input], rows[input]);
    joiners_[morsel.worker].join(inputs, [&](const Batch& joined) { return emit(joined, morsel); });
}

} // namespace skep::exec
