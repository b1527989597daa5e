#pragma once

#include "formats/serde/serde.h"

// The SerDes whose records are a run of fields differ only in how they find them.

namespace skep {

/// Sets the first fields of a record, which start as NULL. A field that is not a part of the record as it
/// stands is kept in the arena.
using Splitter = std::function<void(std::string_view record, std::span<Item> fields, Arena& arena)>;

std::unique_ptr<RecordDecoder> makeSplitDecoder(const ReadRequest& request, Splitter splitter);

Splitter makeDelimitedSplitter(const StorageFormat& format, const Schema& schema);

/// RegexSerDe: a group for each column. A record that does not match is a row of NULLs.
Splitter makeRegexSplitter(const StorageFormat& format, const Schema& schema);

} // namespace skep
