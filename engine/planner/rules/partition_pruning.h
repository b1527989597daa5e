#pragma once

#include "planner/graph.h"

namespace skep::planning {

/// Tests conditions on a table's partitions, by their values alone.
class PartitionFilter {
public:
    /// `outputs` are the scan's, and `columns` say what each holds.
    PartitionFilter(const Table& table, const Attributes& outputs, const std::vector<ScanColumn>& columns);

    /// Whether some term of a predicate tests the partition columns alone.
    bool isNamedIn(const ExprPtr& predicate) const;

    /// What a predicate demands of the partition columns. Tests of other columns count as true.
    ExprPtr demandOf(const ExprPtr& predicate) const;

    /// The partitions that meet such a demand.
    std::vector<Partition> select(const ExprPtr& demand, const CatalogView& catalog) const;

    /// The predicate without the tests that come out the same on all these partitions.
    ExprPtr remainderOf(const ExprPtr& predicate, const std::vector<Partition>& partitions) const;

private:
    bool decides(const ExprPtr& expr) const;
    std::vector<Value> leadingValues(const ExprPtr& demand) const;
    Batch valuesOf(const std::vector<Partition>& partitions) const;
    ExprPtr remainderOf(const ExprPtr& predicate, const Batch& values) const;

    const Table& table_;
    Attributes columns_; // the partition columns, in their order
    ColumnSet ids_;
};

/// Gives the scan these partitions, with their files and their count of rows.
void listFiles(TableScan& scan, std::vector<Partition> partitions, const CatalogView& catalog);

} // namespace skep::planning
