#include "exec/grouping/group_reducer.h"

#include "exec/grouping/grouping_sets.h"
#include "exec/keys/key_hashes.h"

namespace skep::exec {

GroupReducer::GroupReducer(const GroupBy& groupBy, const GroupingLayout& layout, Exchange& exchange)
    : groupBy_(groupBy), layout_(layout), exchange_(exchange) {
    for (const GroupingLayout::Aggregate& aggregate : layout.aggregates)
        distinctArguments_.emplace_back(aggregate.distinctArguments, layout.keyColumns());
}

void GroupReducer::reset() {
    accumulators_.clear();
    for (const GroupingLayout::Aggregate& aggregate : layout_.aggregates)
        accumulators_.push_back(aggregate.call.makeAccumulator());
}

Batch GroupReducer::reduce(Exchange::Slice slice, size_t worker) {
    reset();
    std::vector<size_t> starts;
    std::vector<uint32_t> groups;
    for (size_t begin = slice.begin; begin < slice.end; begin += groups.size()) {
        groups.resize(std::min(2 * chunkRows, slice.end - begin));
        size_t count = starts.size();
        starts.resize(count + groups.size() + 1);
        for (size_t i = 0; i < groups.size(); ++i) {
            starts[count] = begin + i;
            count += exchange_.startsRun(begin + i, layout_.groupDepth);
            groups[i] = count - 1;
        }
        starts.resize(count);
        for (const auto& accumulator : accumulators_)
            accumulator->grow(count + 1); // the last stays empty, for dealOut
        fold(begin, groups);
    }
    std::vector<RowRef> firstRows;
    firstRows.reserve(starts.size());
    for (const size_t start : starts)
        firstRows.push_back(exchange_.rows(start, start + 1)[0]);
    const Batch keys = exchange_.gather(0, layout_.groupKeys, firstRows);
    starts.push_back(slice.end);
    const Batch rows = exchange_.layout().dealt ? dealOut(keys, starts, worker)
                                                : withAggregates(keys, rowRange(0, keys.rows));
    return groupBy_.setIds.empty() || !groupBy_.merges ? rows : expandSets(rows, groupBy_);
}

void GroupReducer::fold(size_t begin, RowList groups) {
    RowRefs rows = exchange_.rows(begin, begin + groups.size());
    RowList partialGroups = groups;
    std::optional<Column> sets;
    std::vector<RowRef> firstCopies;
    std::vector<uint32_t> theirGroups;
    if (layout_.repeatsRows) {
        sets = exchange_.key(layout_.keys.size()).gather(rows);
        for (size_t i = 0; i < rows.size(); ++i) {
            if (sets->values<int64_t>()[i] == 0) {
                firstCopies.push_back(rows[i]);
                theirGroups.push_back(groups[i]);
            }
        }
        rows = firstCopies;
        partialGroups = theirGroups;
    }
    for (size_t i = 0; i < accumulators_.size(); ++i) {
        if (layout_.aggregates[i].call.distinct)
            foldDistinct(i, begin, groups, sets ? &*sets : nullptr);
        else
            accumulators_[i]->merge(partialGroups,
                                    exchange_.gather(0, {exchange_.layout().keys.size() + i}, rows)[0]);
    }
}

void GroupReducer::foldDistinct(size_t aggregate, size_t begin, RowList groups, const Column* sets) {
    const RowRefs rows = exchange_.rows(begin, begin + groups.size());
    const size_t keys = exchange_.layout().keys.size();
    const auto set = static_cast<int64_t>(layout_.aggregates[aggregate].set);
    const int64_t* setOfRow = sets ? sets->values<int64_t>().data() : nullptr;
    std::vector<RowRef> values(rows.size());
    std::vector<uint32_t> theirGroups(rows.size());
    size_t count = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
        values[count] = rows[i];
        theirGroups[count] = groups[i];
        count += exchange_.startsRun(begin + i, keys) & (!setOfRow || setOfRow[i] == set);
    }
    const Batch distinct =
        exchange_.gather(0, positionRange(0, layout_.keys.size()), RowRefs(values).first(count));
    accumulators_[aggregate]->add(RowList(theirGroups).first(count),
                                  distinctArguments_[aggregate].evaluate(distinct).columns);
}

Batch GroupReducer::withAggregates(Batch keys, RowList groups) const {
    const bool partial = groupBy_.mode == GroupBy::Mode::Partial1 || groupBy_.mode == GroupBy::Mode::Partials;
    for (const auto& accumulator : accumulators_)
        keys.columns.push_back(share(partial ? accumulator->partials(groups) : accumulator->results(groups)));
    return keys;
}

Batch GroupReducer::dealOut(const Batch& keys, std::span<const size_t> starts, size_t worker) {
    KeyHashes seeds;
    seeds.compute(keys);
    std::vector<uint32_t> keyRows;
    std::vector<uint32_t> groups;
    for (uint32_t group = 0; group < keys.rows; ++group) {
        const size_t reached = exchange_.deal(starts[group], starts[group + 1], seeds.hashes[group], worker);
        const size_t copies = groupBy_.keys.empty() ? exchange_.layout().reducers : reached;
        keyRows.insert(keyRows.end(), copies, group);
        groups.push_back(group);
        groups.insert(groups.end(), copies - 1, keys.rows);
    }
    return withAggregates(keys.gather(keyRows), groups);
}

Batch GroupReducer::groupOfNoRows() {
    reset();
    for (const auto& accumulator : accumulators_)
        accumulator->grow(1);
    Batch keys{.rows = 1};
    for (const ExprPtr& key : groupBy_.keys) {
        const bool isSetId = &key == &groupBy_.keys.back();
        const auto allLeftOut = static_cast<int64_t>((uint64_t{1} << keys.columns.size() % 64) - 1);
        keys.columns.push_back(share(Column::filled(key->type, isSetId ? Value(allLeftOut) : Value(), 1)));
    }
    return withAggregates(keys, rowRange(0, 1));
}

} // namespace skep::exec
