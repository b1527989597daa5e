#pragma once

#include "formats/columnar/module.h"

namespace skep {

std::unique_ptr<ColumnarFile> openParquet(RandomInput input);
std::unique_ptr<Writer> createParquet(const Schema& schema, const ColumnarOptions& options,
                                      std::unique_ptr<ByteSink> sink);

/// An INT96 timestamp is the nanoseconds of its day, then its Julian day. This is 1 January 1970.
constexpr int64_t julianEpoch = 2'440'588;

} // namespace skep
