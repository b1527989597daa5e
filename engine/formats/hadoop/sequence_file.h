#pragma once

#include "formats/codecs/codec.h"
#include "formats/file_reader.h"

// Hadoop's file of keys and values. Hive ignores the keys, and each value is a record of the table's SerDe.

namespace skep {

std::unique_ptr<Reader> makeSequenceFileReader(const ReadRequest& request);

/// With a codec, it compresses blocks of records.
std::unique_ptr<Writer> makeSequenceFileWriter(const StorageFormat& format, const Schema& schema,
                                               const std::string& path, const Codec* codec);

} // namespace skep
