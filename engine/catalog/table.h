#pragma once

#include "formats/format.h"

namespace skep {

struct TableColumn {
    std::string name;
    DataType type;
    std::string comment;
};

Schema schemaOf(const std::vector<TableColumn>& columns);

/// The table property that holds the time of the last CREATE or ALTER, in seconds since 1970.
constexpr const char* ddlTimeProperty = "transient_lastDdlTime";

struct Bucketing {
    struct SortColumn {
        std::string name;
        bool ascending = true;

        bool operator==(const SortColumn&) const = default;
    };

    int buckets = 0; // 0 when the table is not bucketed
    std::vector<std::string> columns;
    std::vector<SortColumn> sortedBy;
    int version = 1;

    bool operator==(const Bucketing&) const = default;
};

/// SKEWED BY: each entry of `values` has one text for each column.
struct SkewedValues {
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> values;
    bool storedAsDirectories = false;
};

/// An index keeps its entries in a table of its own, in the same database.
struct Index {
    enum class Kind { Compact, Bitmap };

    std::string name;
    Kind kind = Kind::Compact;
    std::vector<std::string> columns;
    std::string table;
    std::string comment;
};

struct FolderListing;

struct Table {
    enum class Kind { Managed, External, View, Index };

    int64_t id = 0; // in the metastore; it lasts through a change of name
    int64_t createTime = 0;
    std::string database;
    std::string name;
    Kind kind = Kind::Managed;
    bool temporary = false;
    std::vector<TableColumn> columns;
    std::vector<TableColumn> partitionColumns;
    std::string location;
    StorageFormat format; // with the SerDe's properties alone
    Properties properties;
    Bucketing bucketing;
    SkewedValues skewed;

    std::vector<Index> indexes;

    std::string viewText;     // a view's query; `columns` names its outputs
    std::string viewDatabase; // where its unqualified tables are found
    std::string viewAsWritten;

    std::shared_ptr<const FolderListing> listing; // only of a folder that is queried with no table

    /// The columns in the files, which leave out the partition columns.
    Schema schema() const { return schemaOf(columns); }

    /// `database.name`
    std::string fullName() const { return database + '.' + name; }
};

using TablePtr = std::shared_ptr<const Table>;

/// A folder of a table's files. A table without partition columns has one, with no name and no values.
struct Partition {
    std::string name; // `ds=2013-07-21/site=cn`
    std::vector<Value> values;
    std::string location;
    StorageFormat format; // with the table's properties too, as a reader needs it

    /// The columns in its files, if the table's have changed since it was made; else null.
    std::shared_ptr<const Schema> ownColumns;

    /// Whether its files are bucketed and sorted as the table now says.
    bool followsBucketing = true;
};

/// Where a statement's rows go. They come with the table's columns, then its dynamic partition columns.
struct WriteTarget {
    enum class Kind { Table, NewTable, Directory };

    Kind kind = Kind::Table;
    TablePtr table;                           // for a directory, only its columns, location and format count
    std::vector<std::string> staticPartition; // values of the leading partition columns
    bool overwrite = false;
    bool ifNotExists = false;
    bool mergeSmallFiles = false;
    bool local = false; // LOCAL DIRECTORY
};

} // namespace skep
