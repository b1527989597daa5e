#include "exec/grouping/combiner.h"

#include "exec/shuffle/chunked_column.h"

#include <algorithm>

namespace skep::exec {

Combiner::Combiner(Workers& workers, std::vector<DataType> keyTypes, std::vector<AggregateCall> aggregates,
                   MapTally* tally)
    : keyTypes_(std::move(keyTypes)),
      aggregates_(std::move(aggregates)),
      tally_(tally),
      needsOrder_(std::ranges::any_of(aggregates_, &AggregateCall::orderMatters)),
      tables_(workers, [this] { return makeTable(); }) {}

Combiner::Table Combiner::makeTable() const {
    Table table{KeyTable(keyTypes_)};
    for (const AggregateCall& aggregate : aggregates_)
        table.accumulators.push_back(aggregate.distinct ? nullptr : aggregate.makeAccumulator());
    return table;
}

Exprs Combiner::withArguments(Exprs keys) const {
    for (const AggregateCall& aggregate : aggregates_)
        if (!aggregate.distinct)
            keys.insert(keys.end(), aggregate.arguments.begin(), aggregate.arguments.end());
    return keys;
}

void Combiner::findGroups(Table& table, const Batch& keys) const {
    table.hashes.compute(keys);
    table.keys.insert(keys, table.hashes, table.groups);
    for (const auto& accumulator : table.accumulators)
        if (accumulator)
            accumulator->grow(table.keys.size());
}

void Combiner::add(const Batch& keysAndArguments, const Morsel& morsel) {
    Table& table = tables_[morsel.worker];
    std::span<const ColumnPtr> columns = keysAndArguments.columns;
    findGroups(table, {{columns.begin(), columns.begin() + std::ssize(keyTypes_)}, keysAndArguments.rows});
    columns = columns.subspan(keyTypes_.size());
    for (size_t i = 0; i < aggregates_.size(); ++i) {
        if (!table.accumulators[i])
            continue;
        table.accumulators[i]->add(table.groups, columns.first(aggregates_[i].arguments.size()));
        columns = columns.subspan(aggregates_[i].arguments.size());
    }
    if (tally_)
        return tally_->add(morsel, std::move(table.hashes.hashes), std::move(table.groups), table.keys.size(),
                           table.weights);
    table.weights.resize(table.keys.size());
    for (const uint32_t group : table.groups)
        ++table.weights[group];
}

void Combiner::addEmptyRows(int count) {
    Table& table = tables_[0];
    findGroups(table, {.rows = 1});
    table.weights.resize(1);
    table.weights[0] += count;
}

size_t Combiner::finish() {
    for (Table* table : tables_.all()) {
        table->keys.seal();
        for (size_t first = 0; first < table->keys.size(); first += chunkRows)
            parts_.emplace_back(table, first);
    }
    return parts_.size();
}

Batch Combiner::part(size_t index) const {
    const auto [table, first] = parts_[index];
    const std::vector<uint32_t> groups = rowRange(first, std::min(chunkRows, table->keys.size() - first));
    Batch batch = table->keys.keys(groups);
    static const ColumnPtr nulls = share(Column::filled({}, {}, chunkRows));
    for (const auto& accumulator : table->accumulators)
        batch.columns.push_back(accumulator               ? share(accumulator->partials(groups))
                                : batch.rows == chunkRows ? nulls
                                                          : share(Column::filled({}, {}, batch.rows)));
    Column weights(weightColumn().type, batch.rows);
    std::copy_n(table->weights.data() + first, batch.rows, weights.values<int64_t>().begin());
    batch.columns.push_back(share(std::move(weights)));
    return batch;
}

} // namespace skep::exec
