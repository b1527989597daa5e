#include "formats/io/files.h"
#include "session/import/import.h"
#include "support/workbench.h"
#include "types/civil_time.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <random>

// Reads and writes the same web log in each format, on one thread. Items are rows.

namespace skep {
namespace {

constexpr size_t rowCount = 100 * batchRows;

const Schema& logSchema() {
    static const Schema schema{{"id", TypeKind::BigInt},      {"url", TypeKind::String},
                               {"session", TypeKind::String}, {"city", TypeKind::String},
                               {"user_id", TypeKind::Int},    {"fee", DataType::decimal(10, 2)},
                               {"seen", TypeKind::Timestamp}};
    return schema;
}

std::vector<Batch> makeLog() {
    std::mt19937_64 random(1);
    std::vector<Batch> batches;
    for (int64_t id = 0; id < static_cast<int64_t>(rowCount);) {
        std::vector<Column> columns;
        for (const Field& field : logSchema())
            columns.emplace_back(field.type);
        for (size_t row = 0; row < batchRows; ++row, ++id) {
            const std::vector<Value> values{id,
                                            fmt::format("http://shop.example/item/{}", random() % 5000),
                                            fmt::format("{:016x}", random()),
                                            std::to_string(random() % 400),
                                            random() % 3 ? Value(static_cast<int64_t>(random() % 1'000'000))
                                                         : Value(),
                                            Int128{random() % 100'000},
                                            timestampOf(1'374'364'800 + id / 10)};
            for (size_t i = 0; i < values.size(); ++i)
                columns[i].appendValue(values[i]);
        }
        Batch& batch = batches.emplace_back(Batch{.rows = batchRows});
        for (Column& column : columns)
            batch.columns.push_back(share(std::move(column)));
    }
    return batches;
}

struct Kind {
    std::string name;
    StorageFormat format;
    std::string codec;
};

std::vector<Kind> kinds() {
    std::vector<Kind> all{
        {"text"}, {"escaped", {.properties = {{"escape.delim", "\\"}}}}, {"csv", {.serde = "OpenCSVSerde"}}};
    for (const char* codec : {"gzip", "bzip2", "zstd", "snappy", "lzop"})
        all.push_back({codec, {}, codec});
    for (const char* name : {"jsonfile", "sequencefile", "rcfile", "orc", "parquet"})
        all.push_back({name, namedFormat(name)});
    return all;
}

std::string writeLog(const Kind& kind, const test::ScratchFolder& folder) {
    static const std::vector<Batch> log = makeLog();
    std::string path = folder / ("part" + fileSuffix(kind.format, kind.codec));
    const auto writer = makeWriter(kind.format, logSchema(), path, kind.codec);
    for (const Batch& batch : log)
        writer->write(batch);
    writer->close();
    return path;
}

bool keepReading(const Batch& batch) {
    benchmark::DoNotOptimize(batch.rows);
    return true;
}

/// Times an action on a file of the log. A format that this build lacks is skipped.
void measure(benchmark::State& state, const Kind& kind,
             const std::function<void(const DataFile&, const test::ScratchFolder&)>& action) try {
    const test::ScratchFolder folder;
    const DataFile file = fileAt(writeLog(kind, folder));
    for ([[maybe_unused]] const auto iteration : state)
        action(file, folder);
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(rowCount));
    state.counters["file_MB"] = static_cast<double>(file.size) / 1e6;
} catch (const Error& error) {
    state.SkipWithError(error.what());
}

void add(const std::string& name, const Kind& kind,
         const std::function<void(const DataFile&, const test::ScratchFolder&)>& action) {
    benchmark::RegisterBenchmark(("formats/" + name).c_str(), measure, kind, action)
        ->Unit(benchmark::kMillisecond);
}

const bool registered = [] {
    for (const Kind& kind : kinds()) {
        const auto reading = [kind](const std::vector<int>& wanted) {
            return [=](const DataFile& file, const auto&) {
                makeReader(kind.format, logSchema(), wanted)->read(file, {0, file.size}, keepReading);
            };
        };
        add("write/" + kind.name, kind,
            [kind](const DataFile&, const test::ScratchFolder& folder) { writeLog(kind, folder); });
        add("read_all/" + kind.name, kind, reading({0, 1, 2, 3, 4, 5, 6}));
        add("read_one/" + kind.name, kind, reading({3}));
    }
    add("import", {"csv", {.properties = {{"field.delim", ","}}}},
        [](const DataFile& file, const auto&) { readImport(proposeImport(file.path), keepReading); });
    return true;
}();

} // namespace
} // namespace skep
