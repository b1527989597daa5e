#pragma once

#include "types/column.h"

namespace skep {

/// The running state of one aggregate function for many groups, numbered from 0. One thread uses it at a
/// time.
///
/// States travel between threads and jobs as a column of partials. Merging the partial of a group that saw no
/// rows changes nothing. An accumulator copies any string that it keeps, and the columns that it returns stay
/// valid when it is gone.
class Accumulator {
public:
    virtual ~Accumulator() = default;

    /// Adds empty groups until there are this many.
    virtual void grow(size_t groups) = 0;

    /// Folds row i of the arguments into `groups[i]`, in order.
    virtual void add(RowList groups, std::span<const ColumnPtr> arguments) = 0;
    virtual void merge(RowList groups, const Column& partials) = 0;

    /// Neither changes the state: a window reads a running total after each row, and threads read at once.
    virtual Column partials(RowList groups) const = 0;
    virtual Column results(RowList groups) const = 0;
};

} // namespace skep
