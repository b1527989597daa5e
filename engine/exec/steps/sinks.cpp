#include "exec/steps/sinks.h"

#include "exec/flow/columns.h"

namespace skep::exec {
namespace {

class TempSink : public Barrier {
public:
    TempSink(Workers& workers, const Attributes& kept, const Attributes& input, TempRows& temp)
        : Barrier(workers, kept), kept_(positionsOf(kept, input)), weighted_(isWeighted(kept)), temp_(temp) {}

    void push(const Batch& batch, const Morsel& morsel) override {
        rows_ += weighted_ ? sumOf(*batch.columns.back()) : batch.rows;
        temp_.add(pick(batch, kept_), morsel);
    }

    uint64_t rowsOut() const override { return rows_; }

private:
    Positions kept_;
    bool weighted_;
    TempRows& temp_;
    std::atomic<uint64_t> rows_ = 0;
};

class RowSinkStep : public Barrier {
public:
    RowSinkStep(Workers& workers, const Attributes& kept, const Attributes& input, RowSink& sink,
                std::atomic<uint64_t>& room)
        : Barrier(workers, kept), kept_(positionsOf(kept, input)), sink_(sink), room_(room) {}

    bool needsOrder() const override { return true; }
    bool wants(int /*task*/) const override { return room_ > 0; }

    void push(const Batch& batch, const Morsel& morsel) override {
        const Batch rows = pick(batch, kept_).slice(0, std::min<uint64_t>(batch.rows, room_));
        room_ -= rows.rows;
        if (rows.rows > 0)
            sink_.write(morsel.task, rows);
        emit(rows, morsel);
    }

private:
    Positions kept_;
    RowSink& sink_;
    std::atomic<uint64_t>& room_;
};

} // namespace

StepPtr makeTempSink(Workers& workers, const Attributes& kept, const Attributes& input, TempRows& temp) {
    return std::make_unique<TempSink>(workers, kept, input, temp);
}

StepPtr makeRowSink(Workers& workers, const Attributes& kept, const Attributes& input, RowSink& sink,
                    std::atomic<uint64_t>& room) {
    return std::make_unique<RowSinkStep>(workers, kept, input, sink, room);
}

} // namespace skep::exec
