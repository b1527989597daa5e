#pragma once

#include "catalog/write/partition_writer.h"

namespace skep {

/// Deals the rows of one write to the files of their partitions and buckets.
class TargetWriter : public RowSink {
public:
    /// Gives a staging folder for the partition of this name.
    using FolderSource = std::function<std::string(const std::string&)>;

    TargetWriter(const WriteTarget& target, const Settings& settings, FolderSource newFolder);

    void write(int task, const Batch& batch) override;

    std::vector<NewFiles> close();

private:
    bool isDynamic() const { return staticTexts_.size() < table_.partitionColumns.size(); }
    void writePartition(PartitionWriter& writer, const Batch& data);
    PartitionWriter& writerFor(const std::string& name);
    std::string dynamicName(const Batch& batch, size_t row) const;
    std::string skewFolder(const Batch& data, size_t row) const;

    const Table& table_;
    const Settings& settings_;
    bool overwrite_;
    WriteOptions options_;
    FolderSource newFolder_;
    std::string defaultPartition_;
    std::vector<std::string> staticTexts_;
    std::string staticName_;
    std::vector<size_t> bucketColumns_;
    std::vector<size_t> skewColumns_;

    std::map<std::string, PartitionWriter> writers_;
    int task_ = 0;
    std::set<PartitionWriter*> writersOfTask_;
    size_t files_ = 0;
};

} // namespace skep
