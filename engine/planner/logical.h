#pragma once

#include "catalog/table.h"
#include "plan/clauses.h"

// The bound tree: what a statement computes, before anything is decided about stages.
// Select, Aggregate, Union and Script make new column ids, and other nodes pass on those of their inputs.

namespace skep::logical {

/// Until columns are pruned, its outputs are the data columns, the partition columns and Hive's three hidden
/// ones (BLOCK__OFFSET__INSIDE__FILE, INPUT__FILE__NAME, ROW__ID), which a join's `_colN` count.
struct Scan {
    /// TABLESAMPLE by PERCENT, by size or by ROWS. A bucket sample is a Filter above the scan.
    struct Sample {
        enum class Unit { Percent, Bytes, Rows };

        Unit unit = Unit::Percent;
        double amount = 0;
    };

    TablePtr table;
    std::string alias;
    std::vector<ScanColumn> columns; // one for each output
    std::optional<Sample> sample;
};

/// Stands, in each branch of a multi-table INSERT, for the rows of Statement::shared, with their ids.
struct SharedRows {};

/// Its outputs are the keys, the id of the grouping set if there are sets, then the aggregates.
struct Aggregate {
    Exprs keys;
    std::vector<AggregateCall> aggregates;
    std::vector<int64_t> setIds; // a 1 bit for each key left out; the last key is bit 0
};

/// Joins two inputs. Its outputs are the left columns, then the right ones, or the mark, or for semi and anti
/// joins nothing more.
struct Join {
    JoinKind kind = JoinKind::Inner;
    ExprPtr condition;         // the whole ON clause, or null
    bool fromSubquery = false; // the user wrote no join here
    bool reordered = false;    // the optimizer chose its place
};

/// ORDER BY, or SORT, DISTRIBUTE and CLUSTER BY.
struct Sort {
    std::vector<SortKey> keys;
    Exprs distributeBy;
    bool total = false; // ORDER BY
};

/// The root of a query, or of a write, whose input has the target's columns and types.
struct Output {
    std::optional<WriteTarget> write;
};

struct Node;
using NodePtr = std::unique_ptr<Node>;

struct Node {
    std::variant<Scan, Values, SharedRows, Filter, Select, Aggregate, Join, Window, Generate, Script, Sort,
                 Limit, Union, Output>
        detail;
    std::vector<NodePtr> inputs;
    Attributes outputs;
    Span span;
    int height = 1; // of the tree below it, as it was bound

    std::string alias;        // set where the node is a table, view or subquery in a FROM clause
    bool mapJoinHint = false; // MAPJOIN names it
    bool streamHint = false;  // STREAMTABLE names it

    template <class T>
    T* as() {
        return std::get_if<T>(&detail);
    }

    template <class T>
    const T* as() const {
        return std::get_if<T>(&detail);
    }
};

struct Statement {
    NodePtr shared;              // the FROM clause of a multi-table INSERT, or null
    std::vector<NodePtr> roots;  // Output nodes; a query's has the names of its result as outputs
    std::vector<TablePtr> views; // those that were expanded
    ColumnId nextColumn = 0;     // the first unused id
};

} // namespace skep::logical
