#pragma once

#include "formats/serde/split_decoder.h"

namespace skep {

/// Hive's OpenCSVSerde, whose quoting has rules of its own, and never goes past a line's end.
Splitter makeOpenCsvSplitter(const StorageFormat& format);
std::unique_ptr<RecordEncoder> makeOpenCsvEncoder(const StorageFormat& format, const Schema& schema,
                                                  Destination destination);

/// Where the record that `text` starts with has its line break, by RFC 4180; npos if that is not in the text.
size_t findCsvRecordEnd(std::string_view text, char separator);

/// What becomes of the spaces around a field that has no quotes.
enum class Spaces { Keep, Trim };

/// Replaces `fields` with all those of a record, by RFC 4180. Spaces may stand outside a field's quotes.
void splitCsvRecord(std::string_view record, char separator, std::vector<std::string_view>& fields,
                    Arena& arena, Spaces spaces = Spaces::Keep);

char csvSeparatorOf(const StorageFormat& format);

/// The fields of such records by position; or all of them, if the only column is an ARRAY<STRING>.
std::unique_ptr<RecordDecoder> makeStandardCsvDecoder(const ReadRequest& request);

} // namespace skep
