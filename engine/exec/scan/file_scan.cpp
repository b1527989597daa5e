#include "exec/scan/file_scan.h"

#include "catalog/partition_reader.h"

#include <algorithm>

namespace skep::exec {
namespace {

constexpr uint64_t morselBytes = 1 << 20;
constexpr size_t morselFiles = 32;

} // namespace

FileScan::FileScan(Workers& workers, const Operator& op, const Settings& settings, bool oneTask)
    : ScanStep(workers, op.outputs),
      scan_(*op.as<TableScan>()),
      settings_(settings),
      oneTask_(oneTask),
      readers_(workers, [] { return Readers(); }) {
    for (const ScanColumn& column : scan_.columns) {
        if (column.source == ScanColumn::Source::Data)
            wanted_.push_back(column.index);
        else if (column.source == ScanColumn::Source::FileOffset)
            wanted_.push_back(offsetColumn);
    }
}

Reader& FileScan::readerFor(const Partition& partition, size_t worker) {
    Readers& readers = readers_[worker];
    if (!readers.partition || (readers.partition != &partition && !sameLayout(*readers.partition, partition)))
        readers.used.push_back(makePartitionReader(*scan_.table, partition, wanted_, scan_.bounds));
    readers.partition = &partition;
    return *readers.used.back();
}

std::vector<int> FileScan::schedule() {
    const std::vector<Split> splits =
        splitScan(scan_, settings_, [this](const TableScan::Part& part, const DataFile& file) {
            return readerFor(part.partition, 0).canSplit(file);
        });
    std::vector<int> tasks;
    for (const Split& split : splits) {
        morsels_.emplace_back();
        uint64_t filled = 0;
        for (const FilePiece& piece : wantedPieces(split)) {
            for (ByteRange rest = piece.range; rest.begin < rest.end;) {
                if (filled >= morselBytes || morsels_.back().size() == morselFiles) {
                    morsels_.emplace_back();
                    filled = 0;
                }
                const uint64_t end =
                    piece.splittable ? std::min(rest.end, rest.begin + morselBytes) : rest.end;
                morsels_.back().push_back({piece.part, piece.file, {rest.begin, end}});
                filled += end - rest.begin;
                rest.begin = end;
            }
        }
        tasks.resize(morsels_.size(), oneTask_ ? 0 : static_cast<int>(&split - splits.data()));
    }
    morselRows_.resize(morsels_.size());
    return tasks;
}

void FileScan::produce(const Morsel& morsel) {
    uint64_t rows = 0;
    for (const FilePiece& piece : morsels_[morsel.index]) {
        readerFor(piece.part->partition, morsel.worker)
            .read(*piece.file, piece.range, [&](const Batch& batch) {
                rows += batch.rows;
                return emit(withConstants(batch, piece), morsel);
            });
    }
    morselRows_[morsel.index] = rows;
}

Batch FileScan::withConstants(const Batch& read, const FilePiece& piece) const {
    Batch batch{.rows = read.rows};
    auto next = read.columns.begin();
    for (const ScanColumn& column : scan_.columns) {
        const auto constant = [&](const Value& value) {
            return share(Column::filled(outputs()[batch.columns.size()].type, value, read.rows));
        };
        switch (column.source) {
        case ScanColumn::Source::Data:
        case ScanColumn::Source::FileOffset: batch.columns.push_back(*next++); break;
        case ScanColumn::Source::Partition:
            batch.columns.push_back(constant(piece.part->partition.values[column.index]));
            break;
        case ScanColumn::Source::FileName:
            batch.columns.push_back(constant("file:" + piece.file->path));
            break;
        case ScanColumn::Source::Null: batch.columns.push_back(constant({})); break;
        }
    }
    return batch;
}

size_t FileScan::inputFiles() const {
    size_t count = 0;
    for (const TableScan::Part& part : scan_.parts)
        count += part.files.size();
    return count;
}

std::vector<std::string> FileScan::warnings() const {
    uint64_t count = 0;
    const Misfits* first = nullptr;
    for (const Readers* readers : readers_.all()) {
        for (const auto& reader : readers->used) {
            const Misfits& misfits = reader->misfits();
            count += misfits.count;
            if (misfits.count > 0 && (!first || std::tie(misfits.firstFile, misfits.firstOffset) <
                                                    std::tie(first->firstFile, first->firstOffset)))
                first = &misfits;
        }
    }
    if (!first)
        return {};
    Misfits all = *first;
    all.count = count;
    return {all.describe()};
}

} // namespace skep::exec
