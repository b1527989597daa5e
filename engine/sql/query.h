#pragma once

#include "sql/expression.h"
#include "sql/storage.h"

namespace skep::sql {

struct TableSample {
    enum class Kind { Bucket, Percent, Bytes, Rows };

    Kind kind = Kind::Bucket;
    int64_t bucket = 0; // BUCKET bucket OUT OF buckets ON on
    int64_t buckets = 0;
    Expressions on;
    double amount = 0; // of the other kinds
    Span span;
};

struct NamedTable {
    TableName name;
    std::optional<TableSample> sample;
};

struct FromClause;

/// `LATERAL VIEW [OUTER] explode(a) t AS x, y`
struct LateralView {
    bool outer = false;
    ExpressionPtr call; // a Call
    Name alias;
    Names columns;
    Span span;
};

/// A table, a subquery or joins in parentheses, with the lateral views that follow it.
struct TableReference {
    std::variant<NamedTable, QueryPtr, std::shared_ptr<const FromClause>> source;
    Name alias;
    Names columns; // `t (a, b)`
    std::vector<LateralView> lateralViews;
    Span span;
};

struct Join {
    enum class Kind { Inner, Cross, LeftOuter, RightOuter, FullOuter, LeftSemi, LeftAnti }; // a comma: Cross

    Kind kind = Kind::Inner;
    TableReference right;
    ExpressionPtr on;
    Names usingColumns;
    std::vector<LateralView> lateralViews; // written after ON, so they see both sides
    Span span;
};

struct FromClause {
    TableReference first;
    std::vector<Join> joins;
};

/// `/*+ MAPJOIN(a, b) */`
struct Hint {
    Name name;
    Names arguments;
};

struct SelectItem {
    ExpressionPtr expression;
    Names aliases; // none, one, or those of `AS (a, b)`
};

/// TRANSFORM, MAP or REDUCE ... USING. Its arguments are the Select's items.
struct Transform {
    Text command;
    std::optional<RowFormat> toScript;
    std::optional<RowFormat> fromScript;
    ColumnDefinitions columns; // none for the default key and value; a column with no type is a STRING
    Span span;
};

struct GroupBy {
    enum class Kind { Plain, Rollup, Cube, Sets };

    Kind kind = Kind::Plain;
    Expressions
        keys; // none in `GROUP BY GROUPING SETS (...)`, where the sets name them, and in `GROUP BY ()`
    std::vector<Expressions> sets;
    Span span;
};

struct NamedWindow {
    Name name;
    WindowSpec spec;
};

struct Select {
    std::vector<Hint> hints;
    bool distinct = false;
    std::vector<SelectItem> items;
    std::optional<Transform> transform;
    std::optional<FromClause> from;
    std::vector<LateralView> lateralViews; // only in a branch of a multi-table INSERT, on the shared rows
    ExpressionPtr where;
    std::optional<GroupBy> groupBy;
    ExpressionPtr having;
    std::vector<NamedWindow> windows;
    ExpressionPtr qualify;
};

/// `VALUES (1, 'a'), (2, 'b')`
struct Values {
    std::vector<Expressions> rows;
};

/// Two or more queries joined by one operator, from the left. Where the operator changes, what came before
/// is the first input of the next: all have the same precedence, as in Hive.
struct SetOperation {
    enum class Kind { Union, Intersect, Except };

    Kind kind = Kind::Union;
    bool all = false;
    std::vector<QueryPtr> inputs;
};

struct CommonTable {
    Name name;
    Names columns;
    QueryPtr query;
};

struct LimitClause {
    uint64_t rows = 0;
    uint64_t offset = 0;
    Span span;
};

struct Query {
    std::vector<CommonTable> with;

    /// A QueryPtr is a query in parentheses, with clauses both inside and outside them.
    std::variant<Select, Values, SetOperation, QueryPtr> body;

    std::vector<OrderItem> orderBy;
    Expressions clusterBy;
    Expressions distributeBy;
    std::vector<OrderItem> sortBy;
    std::optional<LimitClause> limit;
    Span span;
};

struct TableTarget {
    TableName table;
    PartitionSpec partition;
    Names columns;
    bool overwrite = false;
    bool ifNotExists = false;
};

struct DirectoryTarget {
    Text path;
    bool local = false;
    std::optional<RowFormat> rowFormat;
    std::optional<FileFormat> fileFormat;
};

struct InsertBranch {
    std::variant<TableTarget, DirectoryTarget> target;
    QueryPtr query;
    Span span; // of `INSERT ... target`
};

/// With several branches, `from` is set and each query is a Select with no FROM of its own.
/// With one, a leading FROM has been moved into its Select.
struct Insert {
    std::vector<CommonTable> with;
    std::optional<FromClause> from;
    std::vector<InsertBranch> branches;
};

} // namespace skep::sql
