#include "catalog/write/target_writer.h"

#include "catalog/disk/data_files.h"
#include "catalog/partition_name.h"
#include "types/hive_hash.h"
#include "types/text_form.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace skep {

namespace {

using Groups = std::vector<std::vector<uint32_t>>;

std::vector<size_t> positionsOf(const std::vector<std::string>& names, const Table& table) {
    std::vector<size_t> positions;
    positions.reserve(names.size());
    for (const std::string& name : names)
        positions.push_back(std::ranges::find(table.columns, name, &TableColumn::name) -
                            table.columns.begin());
    return positions;
}

/// The rows that agree in these columns, in the order in which they first appear.
Groups groupRows(const Batch& batch, const std::vector<size_t>& columns) {
    Groups groups;
    std::unordered_map<std::string, size_t> groupOfKey;
    Packer packer;
    std::string key;
    size_t group = 0;
    for (uint32_t row = 0; row < batch.rows; ++row) {
        for (const size_t column : columns)
            packer.addItem(batch[column].item(row));
        if (const std::string_view packed = packer.finish(); row == 0 || packed != key) {
            key = packed;
            group = groupOfKey.try_emplace(key, groups.size()).first->second;
            groups.resize(groupOfKey.size());
        }
        groups[group].push_back(row);
    }
    return groups;
}

Batch chosen(const Batch& batch, RowList rows) {
    return rows.size() == batch.rows ? batch : batch.gather(rows);
}

void checkLimit(const Settings& settings, std::string_view setting, size_t count, std::string_view what) {
    if (const int64_t limit = settings.integer(setting); static_cast<int64_t>(count) > limit)
        throw executionError(
            fmt::format("The statement would write more than {} {}. Check the last columns of its "
                        "SELECT, or raise {}.",
                        limit, what, setting));
}

} // namespace

TargetWriter::TargetWriter(const WriteTarget& target, const Settings& settings, FolderSource newFolder)
    : table_(*target.table),
      settings_(settings),
      overwrite_(target.overwrite || target.kind != WriteTarget::Kind::Table),
      options_(target, settings),
      newFolder_(std::move(newFolder)),
      defaultPartition_(settings.text("hive.exec.default.partition.name")),
      bucketColumns_(positionsOf(table_.bucketing.columns, table_)) {
    for (const std::string& text : target.staticPartition)
        staticTexts_.push_back(
            checkedPartitionText(table_.partitionColumns[staticTexts_.size()], text, defaultPartition_));
    staticName_ = partitionName(table_, staticTexts_);
    if (table_.skewed.storedAsDirectories)
        skewColumns_ = positionsOf(table_.skewed.columns, table_);
}

void TargetWriter::write(int task, const Batch& batch) {
    if (batch.rows == 0)
        return;
    if (std::exchange(task_, task) != task)
        for (PartitionWriter* writer : std::exchange(writersOfTask_, {}))
            writer->endTask();
    if (!isDynamic()) {
        writePartition(writerFor(staticName_), batch);
        return;
    }
    const size_t width = table_.columns.size();
    std::vector<size_t> keys(batch.columns.size() - width);
    std::iota(keys.begin(), keys.end(), width);
    Batch data = batch;
    data.columns.resize(width);
    for (const std::vector<uint32_t>& rows : groupRows(batch, keys))
        writePartition(writerFor(dynamicName(batch, rows.front())), chosen(data, rows));
}

void TargetWriter::writePartition(PartitionWriter& writer, const Batch& data) {
    const size_t filesBefore = writer.fileCount();
    if (options_.buckets == 0 && skewColumns_.empty()) {
        writer.write(task_, {}, data);
    } else {
        std::vector<int32_t> hashes(data.rows);
        for (const size_t column : bucketColumns_)
            addToHiveHash(data[column], hashes, static_cast<HashVersion>(table_.bucketing.version));
        std::map<PartitionWriter::Slot, std::vector<uint32_t>> slots;
        for (uint32_t row = 0; row < data.rows; ++row) {
            const int bucket = hivePartition(hashes[row], std::max(options_.buckets, 1));
            slots[{skewFolder(data, row), bucket}].push_back(row);
        }
        for (const auto& [slot, rows] : slots)
            writer.write(task_, slot, chosen(data, rows));
    }
    if (writer.fileCount() > filesBefore)
        checkLimit(settings_, "hive.exec.max.created.files", files_ += writer.fileCount() - filesBefore,
                   "files");
}

PartitionWriter& TargetWriter::writerFor(const std::string& name) {
    auto found = writers_.find(name);
    if (found == writers_.end())
        found = writers_.try_emplace(name, options_, name, newFolder_(name)).first;
    if (writersOfTask_.insert(&found->second).second && isDynamic()) {
        checkLimit(settings_, "hive.exec.max.dynamic.partitions", writers_.size(), "partitions");
        checkLimit(settings_, "hive.exec.max.dynamic.partitions.pernode", writersOfTask_.size(),
                   "partitions from one task");
    }
    return found->second;
}

std::string TargetWriter::dynamicName(const Batch& batch, size_t row) const {
    std::vector<std::string> texts = staticTexts_;
    for (size_t column = table_.columns.size(); column < batch.columns.size(); ++column) {
        const std::string text = partitionText(batch[column].item(row), batch[column].type());
        texts.push_back(text.empty() ? defaultPartition_ : text);
    }
    return partitionName(table_, texts);
}

std::string TargetWriter::skewFolder(const Batch& data, size_t row) const {
    if (skewColumns_.empty())
        return "";
    std::vector<std::string> texts;
    for (const size_t column : skewColumns_)
        appendText(texts.emplace_back(), data[column].item(row), data[column].type());
    const bool listed = std::ranges::count(table_.skewed.values, texts) > 0;
    std::string folder;
    for (size_t i = 0; i < texts.size(); ++i) {
        const std::string& column = table_.skewed.columns[i];
        folder += listed && !isHiddenName(column)
                      ? fmt::format("{}={}/", escapePathName(column), escapePathName(texts[i]))
                      : "HIVE_DEFAULT_LIST_BUCKETING_DIR_NAME/";
    }
    return folder;
}

std::vector<NewFiles> TargetWriter::close() {
    if (!isDynamic())
        writerFor(staticName_);
    std::vector<PartitionWriter*> writers;
    writers.reserve(writers_.size());
    for (auto& [name, writer] : writers_)
        writers.push_back(&writer);

    // Closing a file waits for the disk, which serves many such waits at once.
    constexpr size_t lanes = 16;
    std::vector<NewFiles> partitions(writers.size());
    const auto closeLane = [&](size_t lane) {
        for (size_t i = lane; i < writers.size(); i += lanes)
            partitions[i] = writers[i]->close(overwrite_ || writers[i]->fileCount() > 0);
    };
    std::vector<std::future<void>> others;
    for (size_t lane = 1; lane < std::min(lanes, writers.size()); ++lane)
        others.push_back(std::async(std::launch::async, closeLane, lane));
    closeLane(0);
    for (std::future<void>& other : others)
        other.get();
    return partitions;
}

} // namespace skep
