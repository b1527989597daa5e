#pragma once

#include "catalog/commit/change.h"
#include "session/commands/lookup.h"

namespace skep::commands {

/// One ALTER TABLE under way, with a function for each of its actions.
class Alteration {
public:
    Alteration(const sql::AlterTable& statement, const Context& context);

    // alter_table.cpp
    void apply(const sql::alter::Rename& rename);
    void apply(const sql::alter::SetProperties& set);
    void apply(const sql::alter::UnsetProperties& unset);
    void apply(const sql::alter::SetSerde& set);
    void apply(const sql::alter::SetLocation& set);
    void apply(const sql::alter::Remove& remove);
    void apply(const sql::alter::Touch& touch);
    void apply(const sql::FileFormat& format);
    void apply(const sql::BucketSpec& buckets);
    void apply(const sql::SkewSpec& skew);

    // alter_columns.cpp
    void apply(const sql::alter::AddColumns& add);
    void apply(const sql::alter::ChangeColumn& change);

    // alter_partitions.cpp
    void apply(const sql::alter::AddPartitions& add);
    void apply(const sql::alter::DropPartitions& drop);
    void apply(const sql::alter::RenamePartition& rename);
    void apply(const sql::alter::ExchangePartition& exchange);

    Result commit();

private:
    /// Changes the columns, format or bucketing of a table, which may stand in for one of its partitions.
    using Edit = std::function<void(Table&)>;

    /// Edits the partitions that the statement names, or else the table.
    void edit(const Edit& edit);
    void editPartition(PartitionRecord partition, const Edit& edit);
    void editColumns(const Edit& edit, bool cascade);

    /// Notes that the files that are there now are not in the buckets that the table will describe.
    void forgetBuckets();

    /// Empty folders that it leaves behind are removed, up to `top`.
    void moveFolder(const std::string& from, const std::string& to, const std::string& top);
    void movePartition(const Table& source, const PartitionRecord& partition, const std::string& name);
    void refusePartitionClause(std::string_view action) const;

    const sql::AlterTable& statement_;
    const Context& context_;
    Change change_;
    Table table_;
    Result result_;
};

} // namespace skep::commands
