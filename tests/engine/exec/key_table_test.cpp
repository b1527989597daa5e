#include "exec/flow/columns.h"
#include "exec/keys/key_table.h"
#include "random_columns.h"

#include <gtest/gtest.h>

#include <map>

namespace skep::exec {
namespace {

std::vector<Item> keyAt(const Batch& batch, size_t row) {
    std::vector<Item> key;
    key.reserve(batch.columns.size());
    for (const ColumnPtr& column : batch.columns)
        key.push_back(column->item(row));
    return key;
}

/// With `weakHash`, many keys share each hash, as otherwise only one pair in billions of billions would.
void checkTable(uint64_t seed, bool weakHash) {
    test::RandomColumns random(seed);
    const Batch all = random.batch(1500, 1 + random.below(3));
    KeyTable table(typesOf(all));
    std::map<std::vector<Item>, uint32_t> known;
    for (size_t first = 0; first < all.rows; first += 300) {
        const Batch keys = all.slice(first, 300);
        KeyHashes hashes;
        hashes.compute(keys);
        if (weakHash) {
            hashes.columns[0].lossy = true;
            for (uint64_t& hash : hashes.hashes)
                hash = hash >> 58 << 58;
        }
        std::vector<uint32_t> found, ids;
        table.find(keys, hashes, found);
        for (size_t row = 0; row < keys.rows; ++row) {
            const auto entry = known.find(keyAt(all, first + row));
            ASSERT_EQ(found[row], entry == known.end() ? noRow : entry->second) << "seed " << seed;
        }
        table.insert(keys, hashes, ids);
        const Batch stored = table.keys(ids);
        for (size_t row = 0; row < keys.rows; ++row) {
            ASSERT_EQ(known.emplace(keyAt(all, first + row), ids[row]).first->second, ids[row])
                << "seed " << seed;
            ASSERT_TRUE(keyAt(stored, row) == keyAt(keys, row)) << "seed " << seed;
        }
        ASSERT_EQ(table.size(), known.size());
    }
}

TEST(KeyTable, GivesEachKeyOneId) {
    for (uint64_t seed = 0; seed < 60; ++seed)
        checkTable(seed, false);
}

TEST(KeyTable, KeepsKeysWithOneHashApart) {
    for (uint64_t seed = 0; seed < 30; ++seed)
        checkTable(seed, true);
}

} // namespace
} // namespace skep::exec
