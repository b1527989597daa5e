#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace skep {

struct Bin {
    double value;
    double count;
};

/// Counts each distinct value. Past a limit of bins it merges the nearest neighbours into their weighted
/// mean, after Ben-Haim and Tom-Tov.
class Histogram {
public:
    static constexpr size_t unlimited = SIZE_MAX;

    void add(Bin bin, size_t limit);

    /// In order, and within the limit.
    std::vector<Bin> bins(size_t limit) const;

private:
    void settle(size_t limit);
    void mergeNearest(size_t count);

    std::vector<Bin> bins_;
    size_t sorted_ = 0; // the bins after these are in no order, and may repeat values
};

} // namespace skep
