#include "exec/join/map_join.h"

#include <algorithm>

namespace skep::exec {

MapJoin::MapJoin(Workers& workers, const Operator& op, std::vector<Attributes> inputs,
                 std::vector<const TempRows*> kept)
    : Step(workers, op.outputs),
      join_(*op.as<Join>()),
      columns_(std::move(inputs)),
      kept_(std::move(kept)),
      keys_(typesOf(join_.keys[0])),
      tables_(columns_.size()),
      streamedKeys_(workers, join_.keys[join_.streamed], columns_[join_.streamed]),
      probers_(workers, [this] {
          Prober prober{Joiner(join_, outputs(), columns_)};
          for (const JoinInput& table : tables_)
              prober.inputs.push_back({table.rows});
          return prober;
      }) {}

std::vector<uint32_t> MapJoin::insertKeys(size_t input, std::span<const Batch> batches) {
    Evaluator evaluator(join_.keys[input], columns_[input]);
    KeyHashes hashes;
    std::vector<uint32_t> ids;
    std::vector<uint32_t> all;
    for (const Batch& batch : batches) {
        workers_.checkStop();
        const Batch keys = evaluator.evaluate(batch);
        hashes.compute(keys);
        keys_.insert(keys, hashes, ids);
        for (size_t key = 0; key < keys.columns.size(); ++key)
            for (size_t row = 0; row < keys[key].nulls().size() && !join_.nullSafe[key]; ++row)
                ids[row] = keys[key].isNull(row) ? noRow : ids[row];
        all.insert(all.end(), ids.begin(), ids.end());
    }
    return all;
}

void MapJoin::build() {
    for (size_t input = 0; input < kept_.size(); ++input) {
        if (!kept_[input])
            continue;
        const std::vector<Batch> batches = kept_[input]->batches();
        const std::vector<uint32_t> ids = insertKeys(input, batches);
        std::vector<RowRange>& byKey = tables_[input].byKey;
        byKey.resize(keys_.size());
        for (const uint32_t id : ids)
            if (id != noRow)
                ++byKey[id].end;
        uint32_t count = 0;
        for (RowRange& range : byKey) {
            count += range.end;
            range.begin = range.end = count - range.end;
        }
        std::vector<uint32_t> order(count);
        for (uint32_t row = 0; row < ids.size(); ++row)
            if (ids[row] != noRow)
                order[byKey[ids[row]].end++] = row;
        tables_[input].rows = concatenate(batches, columns_[input]).gather(order);
    }
}

void MapJoin::push(const Batch& batch, const Morsel& morsel) {
    std::call_once(built_, &MapJoin::build, this);
    Prober& prober = probers_[morsel.worker];
    const Batch keys = streamedKeys_[morsel].evaluate(batch);
    prober.hashes.compute(keys);
    keys_.find(keys, prober.hashes, prober.ids);

    // To the joiner, each streamed row is a key of its own.
    for (size_t input = 0; input < tables_.size(); ++input) {
        const std::span<const RowRange> byId = tables_[input].byKey;
        std::vector<RowRange>& byRow = prober.inputs[input].byKey;
        byRow.resize(batch.rows);
        if (kept_[input])
            std::ranges::transform(prober.ids, byRow.begin(),
                                   [byId](uint32_t id) { return id < byId.size() ? byId[id] : RowRange{}; });
        else
            for (uint32_t row = 0; row < batch.rows; ++row)
                byRow[row] = {row, row + 1};
    }
    prober.inputs[join_.streamed].rows = batch;
    prober.joiner.join(prober.inputs, [&](const Batch& joined) { return emit(joined, morsel); });
    prober.inputs[join_.streamed].rows = {};
}

} // namespace skep::exec
