#include "exec/grouping/reduce_aggregation.h"

#include <algorithm>

namespace skep::exec {
namespace {

ColumnPtr filled(const DataType& type, const Value& value, size_t rows) {
    return share(Column::filled(type, value, rows));
}

ColumnPtr multiplied(const ColumnPtr& weights, int factor, size_t rows) {
    if (factor == 1)
        return weights;
    Column product = Column::filled(TypeKind::BigInt, int64_t{factor}, rows);
    if (weights)
        std::ranges::transform(weights->values<int64_t>(), product.values<int64_t>().begin(),
                               [factor](int64_t weight) { return weight * factor; });
    return share(std::move(product));
}

} // namespace

ReduceAggregation::ReduceAggregation(Workers& workers, const Operator& op, const Operator* shuffle,
                                     const Attributes& input, size_t reducers)
    : Barrier(workers, op.outputs),
      groupBy_(*op.as<GroupBy>()),
      shuffle_(shuffle ? shuffle->as<Shuffle>() : nullptr),
      layout_(groupBy_, shuffle),
      exchange_(workers, exchangeLayout(reducers)),
      weighted_(isWeighted(input)),
      combiner_(makeCombiner()),
      evaluators_(workers, exprsToSend(), input),
      reducers_(workers, [this] { return GroupReducer(groupBy_, layout_, exchange_); }) {
    if (shuffle_ && shuffle_->topGroups > 0)
        firstGroups_.emplace(std::span(layout_.keys).first(layout_.groupDepth), shuffle_->topGroups);
}

Exchange::Layout ReduceAggregation::exchangeLayout(size_t reducers) const {
    Exchange::Layout layout{.reducers = reducers, .keys = layout_.keys, .counted = layout_.partition};
    layout.dealt = shuffle_ && reducers > 1 && layout_.partition.empty();
    if (layout.counted.empty())
        layout.counted = positionRange(0, layout.keys.size());
    if (layout_.repeatsRows)
        layout.keys.emplace_back();
    layout.widths = {layout.keys.size() + layout_.aggregates.size()};
    return layout;
}

Exprs ReduceAggregation::combinedKeys() const {
    Exprs keys = exprsOf(layout_.keys);
    if (!shuffle_)
        keys.push_back(literal(int64_t{0}, TypeKind::BigInt)); // stands for the task, a key too
    return keys;
}

std::optional<Combiner> ReduceAggregation::makeCombiner() const {
    if (groupBy_.merges)
        return std::nullopt;
    std::vector<AggregateCall> calls;
    calls.reserve(layout_.aggregates.size());
    for (const GroupingLayout::Aggregate& aggregate : layout_.aggregates)
        calls.push_back(aggregate.call);
    return std::optional<Combiner>(std::in_place, workers_, typesOf(combinedKeys()), std::move(calls),
                                   nullptr);
}

Exprs ReduceAggregation::exprsToSend() const {
    if (combiner_)
        return combiner_->withArguments(combinedKeys());
    Exprs exprs = exprsOf(layout_.keys);
    for (const GroupingLayout::Aggregate& aggregate : layout_.aggregates)
        exprs.push_back(aggregate.call.distinct ? literal({}, {}) : aggregate.call.arguments[0]);
    return exprs;
}

void ReduceAggregation::push(const Batch& batch, const Morsel& morsel) {
    forEachChunk(batch, [&](const Batch& chunk) {
        Batch rows = evaluators_[morsel].evaluate(chunk);
        if (weighted_)
            return offer({.batch = rows, .weights = chunk.columns.back()}, morsel);
        if (!combiner_)
            return offer({rows.compacted()}, morsel);
        const size_t keys = layout_.keys.size();
        if (!shuffle_ && exchange_.layout().reducers > 1)
            rows.columns[keys] = filled(TypeKind::BigInt, int64_t{morsel.task}, rows.rows);
        rawRows_ += rows.rows;
        rawValueBytes_ += pick(rows, positionRange(keys, rows.columns.size() - keys)).byteSize();
        combiner_->add(rows, morsel);
    });
}

void ReduceAggregation::sendCombined(size_t part, size_t worker) {
    Exchange::Rows rows{.batch = combiner_->part(part), .valueBytes = rawValueBytes_ / rawRows_};
    std::vector<ColumnPtr>& columns = rows.batch.columns;
    rows.weights = columns.back();
    columns.pop_back();
    if (!shuffle_) {
        const auto tasks = columns.begin() + std::ssize(layout_.keys);
        rows.reducers = *tasks;
        columns.erase(tasks);
    }
    offer(std::move(rows), {.index = part, .worker = worker});
}

void ReduceAggregation::offer(Exchange::Rows rows, const Morsel& morsel) {
    if (firstGroups_)
        firstGroups_->add(std::move(rows), morsel);
    else
        send(std::move(rows), morsel);
}

void ReduceAggregation::send(Exchange::Rows rows, const Morsel& morsel) {
    if (!layout_.partition.empty())
        rows.reducers =
            reducersOf(pick(rows.batch, layout_.partition), exchange_.layout().reducers, shuffle_->hash);
    if (layout_.sets.empty())
        return exchange_.add(0, rows, morsel);
    const size_t count = rows.batch.rows;
    for (size_t set = 0; set < layout_.sets.size(); ++set) {
        Exchange::Rows copy = rows;
        copy.weights = multiplied(rows.weights, layout_.sets[set].aggregates, count);
        std::vector<ColumnPtr>& columns = copy.batch.columns;
        for (size_t key = 0; key < layout_.keys.size(); ++key)
            if (!layout_.sets[set].uses[key])
                columns[key] = filled(columns[key]->type(), {}, count);
        if (layout_.repeatsRows)
            columns.insert(columns.begin() + std::ssize(layout_.keys),
                           filled(TypeKind::Int, static_cast<int64_t>(set), count));
        exchange_.add(0, copy, morsel);
    }
}

std::vector<int> ReduceAggregation::schedule() {
    if (combiner_) {
        workers_.forEach(combiner_->finish(),
                         [this](size_t part, size_t worker) { sendCombined(part, worker); });
        combiner_.reset();
    }
    if (firstGroups_) {
        firstGroups_->finish(
            workers_, [this](Exchange::Rows rows, const Morsel& morsel) { send(std::move(rows), morsel); });
        firstGroups_.reset();
    }
    slices_ = exchange_.sort(layout_.groupDepth);
    return tasksOf(slices_);
}

void ReduceAggregation::produce(const Morsel& morsel) {
    const Exchange::Slice slice = slices_[morsel.index];
    GroupReducer& reducer = reducers_[morsel.worker];
    if (slice.begin < slice.end)
        forEachChunk(reducer.reduce(slice, morsel.worker), [&](const Batch& rows) { emit(rows, morsel); });
    else if (groupBy_.keys.empty() ||
             (groupBy_.hasEmptySet && morsel.index == 0 && exchange_.rowsSent(0) == 0))
        emit(reducer.groupOfNoRows(), morsel);
}

} // namespace skep::exec
