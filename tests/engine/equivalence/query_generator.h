#pragma once

#include <random>
#include <string>
#include <vector>

namespace skep::test {

/// Random choices that are the same on every platform.
class Dice {
public:
    explicit Dice(uint64_t seed) : engine_(seed) {}

    int below(size_t bound) { return static_cast<int>(engine_() % bound); }
    bool oneIn(int chances) { return below(chances) == 0; }
    std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937_64 engine_;
};

/// A script that makes the tables that the queries read: plain, partitioned, bucketed, skewed and empty ones,
/// with indexes, hot keys and NULLs. Each has the columns k INT, n BIGINT, s STRING and m DECIMAL(8,2).
std::string generatedTables();

struct GeneratedQuery {
    std::string sql;
    bool ordered = false; // the order of its rows is defined too

    // Hive refuses these with hive.groupby.skewindata, and without hive.map.aggr.
    bool hasSeveralDistincts = false;
    bool hasGroupingSets = false;
};

/// A query whose rows SQL defines fully: no sums of doubles, and no LIMIT or row_number() among ties.
GeneratedQuery generateQuery(Dice& dice);

} // namespace skep::test
