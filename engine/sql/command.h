#pragma once

#include "sql/query.h"

// Statements that change or describe the catalog.

namespace skep::sql {

struct CreateDatabase {
    Name name;
    bool ifNotExists = false;
    std::optional<std::string> comment;
    std::optional<Text> location;
    PropertyList properties;
};

/// SET DBPROPERTIES, SET LOCATION or SET OWNER.
struct AlterDatabase {
    Name name;
    PropertyList properties;
    std::optional<Text> location;
    Name owner;
};

struct DropDatabase {
    Name name;
    bool ifExists = false;
    bool cascade = false;
};

/// CLUSTERED BY ... SORTED BY ... INTO n BUCKETS
struct BucketSpec {
    struct SortColumn {
        Name name;
        bool ascending = true;
    };

    Names columns;
    std::vector<SortColumn> sortedBy;
    int buckets = 0;
    Span span;
};

/// SKEWED BY ... ON ...
struct SkewSpec {
    Names columns;
    std::vector<std::vector<std::string>> values;
    bool storedAsDirectories = false;
    Span span;
};

/// With `like` or `query` (CTAS) there are no columns. Constraints are read and dropped if they are marked as
/// not enforced, and refused otherwise.
struct CreateTable {
    TableName name;
    bool temporary = false;
    bool external = false;
    bool ifNotExists = false;
    ColumnDefinitions columns;
    std::optional<std::string> comment;
    ColumnDefinitions partitionColumns;
    std::optional<BucketSpec> buckets;
    std::optional<SkewSpec> skewed;
    std::optional<RowFormat> rowFormat;
    std::optional<FileFormat> fileFormat;
    std::optional<Text> location;
    PropertyList properties;
    TableName like;
    QueryPtr query;
};

/// Also ALTER VIEW ... AS.
struct CreateView {
    enum class Mode { Create, IfNotExists, OrReplace, Alter };

    TableName name;
    Mode mode = Mode::Create;
    ColumnDefinitions columns;
    std::optional<std::string> comment;
    PropertyList properties;
    QueryPtr query;
    std::string text; // of the query
};

/// DROP TABLE or DROP VIEW.
struct DropTable {
    TableName name;
    bool view = false;
    bool ifExists = false;
    bool purge = false;
};

struct TruncateTable {
    TableName name;
    PartitionSpec partition;
    bool purge = false;
};

/// `RESTORE TABLE name [PARTITION (...)] [AS name]` or `RESTORE TRASH entry [AS name]`.
struct RestoreTable {
    TableName name;
    PartitionSpec partition;
    int64_t entry = 0;
    TableName as;
};

/// `PURGE TRASH [entry]`
struct PurgeTrash {
    int64_t entry = 0; // 0 for all
};

namespace alter {

struct Rename {
    TableName name;
};

struct RenamePartition {
    PartitionSpec partition;
};

/// ADD or REPLACE COLUMNS.
struct AddColumns {
    ColumnDefinitions columns;
    bool replace = false;
    bool cascade = false;
};

struct ChangeColumn {
    Name column;
    ColumnDefinition definition;
    bool first = false;
    Name after;
    bool cascade = false;
};

struct AddPartitions {
    struct Entry {
        PartitionSpec partition;
        std::optional<Text> location;
    };

    std::vector<Entry> entries;
    bool ifNotExists = false;
};

struct DropPartitions {
    std::vector<PartitionSpec> partitions;
    bool ifExists = false;
    bool purge = false;
};

/// `EXCHANGE PARTITION (...) WITH TABLE source`
struct ExchangePartition {
    PartitionSpec partition;
    TableName source;
};

struct SetProperties {
    PropertyList properties;
};

struct UnsetProperties {
    std::vector<Text> keys;
    bool ifExists = false;
    bool serde = false; // SERDEPROPERTIES, not TBLPROPERTIES
};

/// SET SERDE or, with no class, SET SERDEPROPERTIES.
struct SetSerde {
    std::optional<Text> serde;
    PropertyList properties;
};

struct SetLocation {
    Text location;
};

/// NOT CLUSTERED, NOT SORTED, NOT SKEWED or NOT STORED AS DIRECTORIES.
enum class Remove { Clustering, Sorting, Skew, SkewDirectories };

struct Concatenate {};
struct Touch {};

} // namespace alter

/// ALTER TABLE or ALTER VIEW. As actions, a FileFormat, BucketSpec or SkewSpec is the new one.
struct AlterTable {
    TableName name;
    bool view = false;
    PartitionSpec partition;
    std::variant<alter::Rename, alter::RenamePartition, alter::AddColumns, alter::ChangeColumn,
                 alter::AddPartitions, alter::DropPartitions, alter::ExchangePartition, alter::SetProperties,
                 alter::UnsetProperties, alter::SetSerde, alter::SetLocation, alter::Remove,
                 alter::Concatenate, alter::Touch, FileFormat, BucketSpec, SkewSpec>
        action;
};

struct LoadData {
    Text path;
    bool local = false;
    bool overwrite = false;
    TableName table;
    PartitionSpec partition;
};

/// `MSCK [REPAIR] TABLE name [ADD|DROP|SYNC PARTITIONS]`, or ALTER TABLE ... RECOVER PARTITIONS.
struct RepairTable {
    TableName name;
    bool repair = true; // without REPAIR, it only reports
    bool add = true;
    bool drop = false;
};

struct AnalyzeTable {
    TableName name;
    PartitionSpec partition;
    bool forColumns = false;
    Names columns; // none for all
    bool noScan = false;
};

struct CreateIndex {
    Name name;
    TableName table;
    Names columns;
    Text handler; // 'COMPACT', 'BITMAP' or a class name
    bool deferredRebuild = false;
    PropertyList properties;
    TableName inTable;
    std::optional<std::string> comment;
};

/// ALTER INDEX ... REBUILD
struct RebuildIndex {
    Name name;
    TableName table;
    PartitionSpec partition;
};

struct DropIndex {
    Name name;
    TableName table;
    bool ifExists = false;
};

struct Show {
    enum class Kind {
        Databases,
        Tables,
        Views,
        Columns,
        Partitions,
        CreateTable,
        CreateDatabase,
        TableProperties,
        TableExtended,
        Indexes,
        Trash,
    };

    Kind kind = Kind::Tables;
    TableName table; // the database of `SHOW COLUMNS IN t IN db` is part of it
    Name database;
    std::optional<std::string> pattern; // of LIKE; for TableProperties, the one key asked for
    PartitionSpec partition;
    bool formatted = false; // SHOW FORMATTED INDEXES
};

struct DescribeTable {
    enum class Detail { Plain, Extended, Formatted };

    TableName name;
    Detail detail = Detail::Plain;
    PartitionSpec partition;
    Names column; // a column, then fields of it
};

struct DescribeDatabase {
    Name name;
    bool extended = false;
};

using Command =
    std::variant<CreateDatabase, AlterDatabase, DropDatabase, CreateTable, CreateView, DropTable,
                 TruncateTable, RestoreTable, PurgeTrash, AlterTable, LoadData, RepairTable, AnalyzeTable,
                 CreateIndex, RebuildIndex, DropIndex, Show, DescribeTable, DescribeDatabase>;

} // namespace skep::sql
