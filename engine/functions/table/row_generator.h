#pragma once

#include "functions/itemwise.h"

namespace skep {

/// The columns that a table function fills. It appends an item to each for every row that it makes.
using Outputs = std::span<Column>;

/// Makes a table function of what it does with one row. Each thread runs a copy of `expand`.
BoundGenerator bindGenerator(const Schema& columns, const std::function<void(Row&, Outputs)>& expand);

/// `c0`, `c1` and so on: the STRING columns of json_tuple and parse_url_tuple.
Schema tupleColumns(size_t count);

} // namespace skep
