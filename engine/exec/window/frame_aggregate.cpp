#include "exec/window/frame_aggregate.h"

#include "exec/flow/columns.h"
#include "exec/keys/key_table.h"

#include <algorithm>

// Accumulators work on many groups a call, so each method here advances all partitions, or all rows,
// together.

namespace skep::exec {
namespace {

/// A partition that needs more rounds than this would leave each round with too little to do.
constexpr size_t maxRounds = 4096;

/// For each row, whether it is the first with its arguments in its partition.
std::vector<bool> firstOfTheirValue(Batch arguments, std::span<const Frame> partitions) {
    Column partition(TypeKind::BigInt, arguments.rows);
    std::ranges::transform(partitions, partition.values<int64_t>().begin(), &Frame::begin);
    arguments.columns.push_back(share(std::move(partition)));
    std::vector<DataType> types;
    for (const ColumnPtr& column : arguments.columns)
        types.push_back(column->type());
    KeyHashes hashes;
    hashes.compute(arguments);
    std::vector<uint32_t> ids;
    KeyTable(types).insert(arguments, hashes, ids);
    std::vector<bool> seen(ids.size());
    std::vector<bool> first;
    for (const uint32_t id : ids) {
        first.push_back(!seen[id]);
        seen[id] = true;
    }
    return first;
}

/// Frames that start where their partition does. Each round adds, in each partition, the rows up to the next
/// frame's end, so that rows are summed in Hive's order. Nothing, if that takes too many rounds.
std::optional<Column> growFrames(const AggregateCall& call, const Batch& arguments,
                                 std::span<const Frame> partitions, std::span<const Frame> frames) {
    struct Lane {
        uint32_t group;
        uint32_t row;   // the next that needs its result
        uint32_t added; // the next to add
    };
    std::vector<Lane> lanes;
    for (uint32_t row = 0; row < partitions.size(); row = partitions[row].end)
        lanes.push_back({static_cast<uint32_t>(lanes.size()), row, row});
    const std::vector<bool> counts =
        call.distinct ? firstOfTheirValue(arguments, partitions) : std::vector<bool>();
    const std::unique_ptr<Accumulator> accumulator = call.makeAccumulator();
    accumulator->grow(lanes.size());

    Column results(call.resultType);
    std::vector<uint32_t> resultOfRow(frames.size());
    std::vector<uint32_t> added, theirGroups, read;
    for (size_t round = 0; !lanes.empty(); ++round, added.clear(), theirGroups.clear(), read.clear()) {
        if (round == maxRounds && !call.distinct && !call.orderMatters)
            return std::nullopt;
        for (Lane& lane : lanes) {
            const uint32_t last = partitions[lane.row].end;
            for (const uint32_t end = frames[lane.row].end; lane.added < end; ++lane.added) {
                if (counts.empty() || counts[lane.added]) {
                    added.push_back(lane.added);
                    theirGroups.push_back(lane.group);
                }
            }
            while (lane.row < last && frames[lane.row].end == lane.added)
                resultOfRow[lane.row++] = results.size() + read.size();
            read.push_back(lane.group);
            lane.row = lane.row == last ? noRow : lane.row;
        }
        accumulator->add(theirGroups, arguments.gather(added).columns);
        results.append(accumulator->results(read));
        std::erase_if(lanes, [](const Lane& lane) { return lane.row == noRow; });
    }
    return results.gather(resultOfRow);
}

/// Any frames. A frame is merged from blocks of 1, 2, 4... rows, as the bits of its length say.
Column mergeBlocks(const AggregateCall& call, const Batch& arguments, std::vector<Frame> frames) {
    const std::vector<uint32_t> all = rowRange(0, frames.size());
    const std::unique_ptr<Accumulator> totals = call.makeAccumulator();
    const std::unique_ptr<Accumulator> blocks = call.makeAccumulator(); // from each row on
    totals->grow(all.size());
    blocks->grow(all.size());
    blocks->add(all, arguments.columns);
    for (uint32_t size = 1;; size *= 2) {
        std::vector<uint32_t> takers, taken;
        bool more = false;
        for (const uint32_t row : all) {
            Frame& rest = frames[row];
            if ((rest.end - rest.begin) & size) {
                takers.push_back(row);
                taken.push_back(rest.begin);
                rest.begin += size;
            }
            more |= rest.begin < rest.end;
        }
        totals->merge(takers, blocks->partials(taken));
        if (!more)
            return totals->results(all);
        blocks->merge(RowList(all).first(all.size() - size), blocks->partials(RowList(all).subspan(size)));
    }
}

} // namespace

Column aggregateFrames(const AggregateCall& call, const Batch& arguments, const WindowRows& rows,
                       const WindowFrame& frame) {
    std::vector<Frame> frames = rows.frames(frame);
    if (frame.start.kind == WindowFrame::Bound::Kind::UnboundedPreceding) {
        if (std::optional<Column> results = growFrames(call, arguments, rows.partitions(), frames))
            return std::move(*results);
    } else if (call.distinct) {
        throw semanticError("DISTINCT in a window needs a frame that starts at UNBOUNDED PRECEDING.",
                            call.span);
    }
    return mergeBlocks(call, arguments, std::move(frames));
}

} // namespace skep::exec
