#pragma once

#include "sql/name.h"
#include "types/data_type.h"

// Clauses that describe columns, partitions and files, shared by queries and commands.

namespace skep::sql {

/// A quoted string, with its escapes resolved.
struct Text {
    std::string value;
    Span span;
};

/// `'key'='value'` pairs in the order written.
using PropertyList = std::vector<std::pair<std::string, std::string>>;

struct ColumnDefinition {
    Name name;
    std::optional<DataType> type; // none in a view's columns, and may be left out in a CTAS's partitions
    std::optional<std::string> comment;
};

using ColumnDefinitions = std::vector<ColumnDefinition>;

/// ROW FORMAT DELIMITED or SERDE. The clauses of DELIMITED arrive as Hive's SerDe properties: field.delim
/// and serialization.format, escape.delim, colelction.delim, mapkey.delim, line.delim and
/// serialization.null.format.
struct RowFormat {
    std::string serde; // empty for DELIMITED
    PropertyList properties;
    Span span;
};

/// `STORED AS name`, or `STORED AS INPUTFORMAT '...' OUTPUTFORMAT '...'`.
struct FileFormat {
    Name name;
    std::string inputFormat;
    std::string outputFormat;
    std::string serde; // only in ALTER TABLE ... SET FILEFORMAT
    Span span;
};

/// One column of a PARTITION clause.
struct PartitionTerm {
    Name column;
    std::optional<std::string> value; // the constant as text; none for a dynamic partition
    std::string comparison = "=";     // in DROP PARTITION also <> < <= > >=
    Span span;
};

/// `PARTITION (ds='2013-07-21', site)`; empty where the clause is left out.
struct PartitionSpec {
    std::vector<PartitionTerm> terms;
    Span span;

    bool empty() const { return terms.empty(); }
};

} // namespace skep::sql
