#pragma once

#include "formats/codecs/codec.h"
#include "formats/file_reader.h"

// Hive's first columnar format. A record is a group of rows. Its key tells the number of rows, and for each
// column its sizes and those of its cells. The columns follow, each compressed alone.

namespace skep {

std::unique_ptr<Reader> makeRcFileReader(const ReadRequest& request);
std::unique_ptr<Writer> makeRcFileWriter(const StorageFormat& format, const Schema& schema,
                                         const std::string& path, const Codec* codec);

} // namespace skep
