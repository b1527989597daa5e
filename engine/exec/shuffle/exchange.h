#pragma once

#include "exec/flow/columns.h"
#include "exec/flow/step.h"
#include "exec/shuffle/reducer_counts.h"
#include "plan/operator.h"

namespace skep::exec {

/// The rows between a stage's mappers and its reducers. They stay where the mappers put them. One sort on all
/// cores orders references to them by reducer, key and input, and its runs of equal keys are the profile.
class Exchange {
public:
    /// Every input's rows start with the same keys.
    struct Layout {
        size_t reducers = 1;
        std::vector<SortKey> keys;
        std::vector<size_t> widths; // the number of columns of each input
        Positions counted;          // the columns that the profile calls the key
        bool plainRows = false;     // neither combined nor cut to a top N
        bool dealt = false;         // Hive sends rows to random reducers; here all go to the first (see deal)
    };

    struct Rows {
        Batch batch;
        ColumnPtr reducers; // null if all go to the first
        ColumnPtr weights;  // null if each row is one of Hive's

        /// If set, each row counts as its keys and this many bytes, whatever its other columns hold.
        std::optional<size_t> valueBytes;
    };

    /// Positions in the sorted order, within one reducer.
    struct Slice {
        int reducer = 0;
        size_t begin = 0;
        size_t end = 0;
    };

    Exchange(Workers& workers, Layout layout);

    const Layout& layout() const { return layout_; }

    /// From any thread. The batch has at most chunkRows rows and holds its own strings.
    void add(size_t input, const Rows& rows, const Morsel& morsel);

    /// Once all rows are in: sorts and counts them, and cuts them into slices, at least one for each reducer,
    /// that never part rows whose first `keys` keys are equal. A long run of such rows is a slice by itself.
    std::vector<Slice> sort(size_t keys);

    /// More keys than there are, so that slices may end between any two rows.
    static constexpr size_t anywhere = UINT16_MAX;

    RowRefs rows(size_t begin, size_t end) const { return RowRefs(sorted_.rows).subspan(begin, end - begin); }
    size_t inputOf(RowRef row) const { return inputs_[chunkOf(row)]; }

    /// Whether the row at this position is the first with its first `keys` keys.
    bool startsRun(size_t at, size_t keys) const { return sorted_.shared[at] <= keys; }
    size_t runEnd(size_t at, size_t end, size_t keys) const { return sorted_.runEnd(at, end, keys + 1); }

    const ChunkedColumn& key(size_t index) const { return rows_[firstKey + index]; }
    Batch gather(size_t input, const Positions& columns, RowRefs rows) const;

    /// Of a dealt exchange: counts the run's rows on reducers drawn from `seed`, and says how many got any.
    size_t deal(size_t begin, size_t end, uint64_t seed, size_t worker);

    ReducerCounts& counts(size_t worker) { return counts_[worker]; }

    /// The rows that Hive's shuffle of this input would have sent.
    uint64_t rowsSent(size_t input) const { return sent_[input]; }

    std::vector<ReducerProfile> profile();

private:
    /// The stored columns are the reducer, the weight, the keys, then each input's values in turn.
    enum : uint8_t { reducerColumn, weightsColumn, firstKey };

    struct Chunk {
        std::tuple<size_t, size_t, size_t, size_t> order; // input, source, morsel, arrival
        int task;
        Batch stored;
    };

    Positions storedColumns(size_t input, const Positions& columns) const;
    void countBytes(const Rows& rows, size_t worker);
    void countKeys();

    /// Hadoop sorts a mapper's rows last to first, and keeps that order among ties when there are only a few.
    /// With more, its order of ties is an accident of quicksort, and here they stay as they came.
    void reverseSmallMappers();

    uint64_t weightOf(RowRefs rows) const;
    std::vector<Slice> slices(const SortedRows& sorted, size_t keys) const;

    Workers& workers_;
    Layout layout_;
    std::vector<size_t> firstValues_;
    std::mutex mutex_;
    std::vector<Chunk> chunks_;
    std::vector<uint64_t> sent_;
    bool weighted_ = false;
    ChunkedRows rows_;
    std::vector<uint32_t> inputs_; // of each chunk
    SortedRows sorted_;
    PerWorker<ReducerCounts> counts_;
};

/// The reducer that Hive's hash gives to each row; null if there is only one.
ColumnPtr reducersOf(const Batch& partitionKeys, size_t reducers, HashVersion version);

/// The reducer of each slice, as Step::schedule returns them.
std::vector<int> tasksOf(std::span<const Exchange::Slice> slices);

} // namespace skep::exec
