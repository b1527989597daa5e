#include "catalog/indexes/index_builder.h"

#include "types/error.h"

#include <roaring/roaring.h>

#include <algorithm>
#include <utility>

namespace skep {

namespace {

using Bitmap = std::unique_ptr<roaring_bitmap_t, void (*)(const roaring_bitmap_t*)>;

constexpr int64_t bitmapSpan = int64_t{1} << 32;

std::string bitmapOf(std::span<const int64_t> offsets) {
    const Bitmap bitmap(roaring_bitmap_create(), roaring_bitmap_free);
    for (const int64_t offset : offsets)
        roaring_bitmap_add(bitmap.get(), offset % bitmapSpan);
    roaring_bitmap_run_optimize(bitmap.get());
    std::string bytes(roaring_bitmap_portable_size_in_bytes(bitmap.get()), '\0');
    roaring_bitmap_portable_serialize(bitmap.get(), bytes.data());
    return bytes;
}

/// Rows of an index's table on their way to its file.
class EntryRows {
public:
    EntryRows(const Table& table, Writer& writer) : table_(table), writer_(writer) { start(); }

    void add(std::string_view key, std::initializer_list<Value> rest) {
        auto column = columns_.begin();
        const Packed items(key);
        for (size_t i = 0; i < items.size(); ++i)
            column++->appendItem(items[i]);
        for (const Value& value : rest)
            column++->appendValue(value);
        if (columns_.front().size() == batchRows)
            flush();
    }

    void flush() {
        Batch batch{.rows = columns_.front().size()};
        for (Column& column : columns_)
            batch.columns.push_back(share(std::move(column)));
        writer_.write(batch);
        start();
    }

private:
    void start() {
        columns_.clear();
        for (const TableColumn& column : table_.columns)
            columns_.emplace_back(column.type);
    }

    const Table& table_;
    Writer& writer_;
    std::vector<Column> columns_;
};

} // namespace

void IndexBuilder::add(const Batch& batch) {
    const std::span<const int64_t> offsets = batch.columns.back()->values<int64_t>();
    Packer packer;
    std::string key;
    for (size_t row = 0; row < batch.rows; ++row) {
        for (size_t column = 0; column + 1 < batch.columns.size(); ++column)
            packer.addItem(batch[column].item(row));
        key = packer.finish();
        Offsets& known = offsetsOfKey_[key];
        if (known.empty() || known.back() != offsets[row])
            known.push_back(offsets[row]);
        if (std::exchange(lastOffset_, offsets[row]) >= offsets[row])
            offsetPerRow_ = false;
    }
}

void IndexBuilder::write(const std::string& fileName, Writer& writer) const {
    EntryRows rows(entries_, writer);
    Packer packer;
    for (const auto& [key, offsets] : offsetsOfKey_) {
        if (kind_ == Index::Kind::Compact) {
            for (const int64_t offset : offsets)
                packer.add(offset);
            rows.add(key, {fileName, std::string(packer.finish())});
            continue;
        }
        for (auto first = offsets.begin(); first != offsets.end();) {
            const int64_t base = *first - *first % bitmapSpan;
            const auto last = std::lower_bound(first, offsets.end(), base + bitmapSpan);
            rows.add(key, {fileName, base, bitmapOf({first, last}), int64_t{last - first}});
            first = last;
        }
    }
    rows.flush();
}

void appendIndexedOffsets(std::vector<uint64_t>& offsets, Index::Kind kind, const Batch& batch, size_t row) {
    if (kind == Index::Kind::Compact) {
        const Packed list(batch[1].values<std::string_view>()[row]);
        for (size_t i = 0; i < list.size(); ++i)
            offsets.push_back(fromBytes<int64_t>(list[i].value()));
        return;
    }
    const std::string_view bytes = batch[2].values<std::string_view>()[row];
    const Bitmap bitmap(roaring_bitmap_portable_deserialize_safe(bytes.data(), bytes.size()),
                        roaring_bitmap_free);
    if (!bitmap)
        throw executionError("A bitmap of the index is damaged. Make it again with ALTER INDEX ... REBUILD.");
    std::vector<uint32_t> members(roaring_bitmap_get_cardinality(bitmap.get()));
    roaring_bitmap_to_uint32_array(bitmap.get(), members.data());
    for (const uint32_t member : members)
        offsets.push_back(batch[1].values<int64_t>()[row] + member);
}

} // namespace skep
