#pragma once

#include "formats/io/files.h"
#include "support/workbench.h"
#include "types/text_form.h"

#include <numeric>

namespace skep::test {

inline std::vector<int> allColumns(const Schema& schema) {
    std::vector<int> all(schema.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

inline StorageFormat formatWith(std::string_view name, Properties properties, const std::string& serde = {}) {
    StorageFormat format = namedFormat(name);
    format.properties = std::move(properties);
    if (!serde.empty())
        format.serde = serde;
    return format;
}

inline void writeFile(const StorageFormat& format, const Schema& schema, const std::string& path,
                      const std::vector<Batch>& batches, std::string_view codec = {}) {
    const std::unique_ptr<Writer> writer = makeWriter(format, schema, path, codec);
    for (const Batch& batch : batches)
        writer->write(batch);
    writer->close();
}

/// The rows as the command line prints them, read in ranges of `step` bytes if the file can be split.
/// They are printed at the end, so a batch that does not own its strings shows.
inline std::string readFile(Reader& reader, const std::string& path, uint64_t step = UINT32_MAX) {
    const DataFile file = fileAt(path);
    step = reader.canSplit(file) ? step : UINT32_MAX;
    std::vector<Batch> batches;
    for (uint64_t begin = 0; begin < file.size; begin += step)
        reader.read(file, {begin, std::min(begin + step, file.size)}, [&](const Batch& batch) {
            batches.push_back(batch);
            return true;
        });
    std::string text;
    for (const Batch& batch : batches)
        appendRows(text, batch);
    return text;
}

inline std::string readFile(const StorageFormat& format, const Schema& schema, const std::string& path,
                            uint64_t step = UINT32_MAX) {
    return readFile(*makeReader(format, schema, allColumns(schema)), path, step);
}

inline std::string bytesOfFile(const std::string& path) {
    const InputFile file(fileAt(path));
    return file.bytesAt(0, file.size());
}

/// The message of the Error that the action throws, or "".
inline std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

} // namespace skep::test
