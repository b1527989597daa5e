#pragma once

#include "formats/serde/serde.h"

// A JSON object a record, as the JsonSerDe of Hive and that of OpenX have it.

namespace skep {

/// Members are found by name in any case, and those with no column are skipped.
std::unique_ptr<RecordDecoder> makeJsonDecoder(const ReadRequest& request);

std::unique_ptr<RecordEncoder> makeJsonEncoder(const StorageFormat& format, const Schema& schema);

/// The name of a column's member: its own, or the one that the property `mapping.column` gives.
std::string jsonNameOf(const StorageFormat& format, const std::string& column);

BadRecord notJsonObject(std::string_view record, uint64_t offset);
bool isWholeJsonNumber(std::string_view number);

} // namespace skep
