#pragma once

#include "exec/scan/scan_step.h"
#include "exec/scan/splits.h"

namespace skep::exec {

/// Reads a table's files.
class FileScan : public ScanStep {
public:
    /// A fetch task or a local one reads all files as a single task.
    FileScan(Workers& workers, const Operator& op, const Settings& settings, bool oneTask);

    std::vector<int> schedule() override;
    uint64_t inputBytes() const override { return scan_.bytes(); }
    size_t inputFiles() const override;
    std::vector<std::string> warnings() const override;

private:
    /// A reader is reused while partitions have the same layout.
    struct Readers {
        const Partition* partition = nullptr;
        std::vector<std::unique_ptr<Reader>> used;
    };

    Reader& readerFor(const Partition& partition, size_t worker);
    void produce(const Morsel& morsel) override;
    Batch withConstants(const Batch& read, const FilePiece& piece) const;

    const TableScan& scan_;
    const Settings& settings_;
    bool oneTask_;
    std::vector<int> wanted_;
    PerWorker<Readers> readers_;
    std::vector<std::vector<FilePiece>> morsels_;
};

} // namespace skep::exec
