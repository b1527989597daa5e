#pragma once

#include "exec/flow/evaluators.h"
#include "exec/flow/temp_rows.h"
#include "exec/join/joiner.h"
#include "exec/keys/key_table.h"

namespace skep::exec {

/// Streams one input past hash tables of the others.
class MapJoin : public Step {
public:
    /// `kept` has the rows of each input but the streamed one. They are read when the first batch comes.
    MapJoin(Workers& workers, const Operator& op, std::vector<Attributes> inputs,
            std::vector<const TempRows*> kept);

    void push(const Batch& batch, const Morsel& morsel) override;
    bool needsOrder() const override { return streamedKeys_.needOrder(); }

private:
    struct Prober {
        Joiner joiner;
        KeyHashes hashes;
        std::vector<uint32_t> ids;
        std::vector<JoinInput> inputs;
    };

    void build();

    /// Enters an input's keys, and returns the id of each row's, or noRow where it can match nothing.
    std::vector<uint32_t> insertKeys(size_t input, std::span<const Batch> batches);

    const Join& join_;
    std::vector<Attributes> columns_;
    std::vector<const TempRows*> kept_;
    std::once_flag built_;
    KeyTable keys_;                 // one for all inputs, as they join on the same key
    std::vector<JoinInput> tables_; // rows in the order of their keys' ids
    Evaluators streamedKeys_;
    PerWorker<Prober> probers_;
};

} // namespace skep::exec
