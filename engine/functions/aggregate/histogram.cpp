#include "functions/aggregate/histogram.h"

#include "types/ordering.h"

#include <algorithm>
#include <cmath>

namespace skep {
namespace {

/// Up to this limit bins merge after each value, as in Hive. Above it they merge in rounds, for speed.
constexpr size_t mostEagerBins = 100;

bool precedes(const Bin& a, const Bin& b) { return compareValues(a.value, b.value) < 0; }

} // namespace

void Histogram::add(Bin bin, size_t limit) {
    const auto sortedEnd = bins_.begin() + static_cast<ptrdiff_t>(sorted_);
    if (sorted_ <= mostEagerBins * mostEagerBins) {
        const auto found = std::lower_bound(bins_.begin(), sortedEnd, bin, precedes);
        if (found != sortedEnd && found->value == bin.value) {
            found->count += bin.count;
            return;
        }
    }
    bins_.push_back(bin);
    if (bins_.size() > (limit <= mostEagerBins ? limit : 2 * sorted_ + 64))
        settle(limit);
}

std::vector<Bin> Histogram::bins(size_t limit) const {
    Histogram copy = *this;
    copy.settle(limit);
    return std::move(copy.bins_);
}

void Histogram::settle(size_t limit) {
    const auto sortedEnd = bins_.begin() + static_cast<ptrdiff_t>(sorted_);
    std::sort(sortedEnd, bins_.end(), precedes);
    std::inplace_merge(bins_.begin(), sortedEnd, bins_.end(), precedes);
    size_t kept = 0;
    for (const Bin bin : bins_) {
        if (kept > 0 && !precedes(bins_[kept - 1], bin))
            bins_[kept - 1].count += bin.count;
        else
            bins_[kept++] = bin;
    }
    bins_.resize(kept);
    while (bins_.size() > limit)
        mergeNearest(bins_.size() - limit);
    sorted_ = bins_.size();
}

/// Merges at least one and at most `count` pairs of neighbours, among those with the `count` smallest gaps.
void Histogram::mergeNearest(size_t count) {
    const auto gapAfter = [this](size_t i) {
        return std::fmin(bins_[i + 1].value - bins_[i].value, HUGE_VAL);
    };
    std::vector<double> gaps(bins_.size() - 1);
    for (size_t i = 0; i < gaps.size(); ++i)
        gaps[i] = gapAfter(i);
    std::nth_element(gaps.begin(), gaps.begin() + static_cast<ptrdiff_t>(count - 1), gaps.end());
    const double widest = gaps[count - 1];
    size_t kept = 0;
    for (size_t i = 0; i < bins_.size(); ++i) {
        Bin bin = bins_[i];
        if (count > 0 && i < gaps.size() && gapAfter(i) <= widest) {
            const Bin next = bins_[++i];
            const double total = bin.count + next.count;
            bin = {bin.value * (bin.count / total) + next.value / total * next.count, total};
            --count;
        }
        bins_[kept++] = bin;
    }
    bins_.resize(kept);
}

} // namespace skep
