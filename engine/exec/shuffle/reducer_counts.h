#pragma once

#include "exec/shuffle/chunked_rows.h"
#include "plan/profile.h"

namespace skep::exec {

/// What one thread has counted of each reducer's rows and keys.
class ReducerCounts {
public:
    explicit ReducerCounts(size_t reducers) : reducers_(reducers) {}

    void addBytes(size_t reducer, uint64_t bytes) { reducers_[reducer].bytes += bytes; }

    /// Counts all the rows of one key. Its `rank` in the order of keys settles ties, the same on every run.
    void addKey(size_t reducer, uint64_t rows, RowRef row, size_t rank) {
        Reducer& counts = reducers_[reducer];
        counts.rows += rows;
        ++counts.groups;
        if (rows > counts.weakest.rows || (rows == counts.weakest.rows && rank < counts.weakest.rank))
            counts.keep({rows, rank, row});
    }

    void addBuffered(size_t reducer, uint64_t rows, uint64_t peak);
    void merge(const ReducerCounts& other);

    /// Names the top keys by these columns of their rows.
    std::vector<ReducerProfile> profile(const ChunkedRows& rows, std::span<const size_t> keyColumns) const;

private:
    struct Key {
        uint64_t rows = 0;
        size_t rank = 0;
        RowRef row = 0;
    };

    struct Reducer {
        uint64_t rows = 0;
        uint64_t groups = 0;
        uint64_t bytes = 0;
        uint64_t buffered = 0;
        uint64_t peakBuffered = 0;
        Key weakest; // of the top keys, once there are enough
        std::vector<Key> top;

        void keep(Key key);
    };

    std::vector<Reducer> reducers_;
};

} // namespace skep::exec
