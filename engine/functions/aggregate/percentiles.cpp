#include "functions/aggregate/histogram.h"
#include "functions/aggregate/states.h"
#include "functions/aggregate/totals.h"
#include "functions/families.h"
#include "types/item.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace skep {
namespace {

using Bins = std::vector<Bin>;

struct Distribution {
    using State = Histogram;

    size_t limit;
    std::function<void(Bins, Column& out, size_t row)> finish; // for bins that are not empty

    void add(State* states, RowList groups, Columns arguments) const {
        foldValues<double>(states, groups, *arguments[0],
                           [this](State& state, double value) { state.add({value, 1}, limit); });
    }

    void merge(State* states, RowList groups, const Column& partials) const {
        foldValues<std::string_view>(states, groups, partials, [this](State& state, std::string_view bytes) {
            for (; !bytes.empty(); bytes.remove_prefix(sizeof(Bin)))
                state.add(fromBytes<Bin>(bytes), limit);
        });
    }

    void partial(const State& state, Column& out, size_t row) const {
        const Bins bins = state.bins(limit);
        setBytes(out, row, {reinterpret_cast<const char*>(bins.data()), bins.size() * sizeof(Bin)});
    }

    void result(const State& state, Column& out, size_t row) const {
        Bins bins = state.bins(limit);
        bins.empty() ? out.setNull(row) : finish(std::move(bins), out, row);
    }
};

// These take bins whose counts are running totals.
using Quantile = double (*)(const Bins&, double fraction);

Bins::const_iterator firstReaching(const Bins& totals, double count) {
    return std::min(std::ranges::lower_bound(totals, count, {}, &Bin::count), totals.end() - 1);
}

double interpolated(const Bins& totals, double fraction) {
    const double place = fraction * (totals.back().count - 1), lower = std::floor(place),
                 upper = std::ceil(place);
    const double below = firstReaching(totals, lower + 1)->value,
                 above = firstReaching(totals, upper + 1)->value;
    return below == above ? below : (upper - place) * below + (place - lower) * above;
}

Bins::const_iterator binOfFraction(const Bins& totals, double fraction) {
    return std::ranges::lower_bound(totals, fraction, {},
                                    [&](const Bin& bin) { return bin.count / totals.back().count; });
}

double discrete(const Bins& totals, double fraction) { return binOfFraction(totals, fraction)->value; }

double approximate(const Bins& totals, double fraction) {
    const auto bin = binOfFraction(totals, fraction);
    if (bin == totals.begin())
        return bin->value;
    const Bin& before = bin[-1];
    return before.value + (fraction * totals.back().count - before.count) * (bin->value - before.value) /
                              (bin->count - before.count);
}

std::vector<double> takeFractions(Call& call, size_t index) {
    std::vector<double> fractions;
    if (call.kind(index) == TypeKind::Array) {
        call.convert(index, DataType::array(TypeKind::Double));
        const Value array = call.requireConstant(index);
        for (const Item item : Packed(*itemOf(array)))
            fractions.push_back(item ? fromBytes<double>(*item) : NAN);
    } else {
        call.takeReal(index);
        fractions.push_back(std::get<double>(call.requireConstant(index)));
    }
    for (const double fraction : fractions)
        if (std::isnan(fraction) || fraction < 0 || fraction > 1)
            throw semanticError(fmt::format("A percentile is a fraction from 0 to 1, not {}.", fraction));
    return fractions;
}

struct QuantileCall {
    Quantile quantile;
    size_t limit = Histogram::unlimited;
    bool descending = false;
};

/// The arguments are the values, and then a fraction or an array of them.
BoundAggregate bindQuantiles(Call& call, QuantileCall how) {
    takeMeasure(call, 0);
    const bool several = call.kind(1) == TypeKind::Array;
    const auto finish = [=, fractions = takeFractions(call, 1)](Bins bins, Column& out, size_t row) {
        if (how.descending)
            std::ranges::reverse(bins);
        for (size_t i = 1; i < bins.size(); ++i)
            bins[i].count += bins[i - 1].count;
        if (!several)
            return setResult(out, row, std::optional(how.quantile(bins, fractions[0])));
        Packer packer;
        for (const double fraction : fractions)
            packer.add(how.quantile(bins, fraction));
        setBytes(out, row, packer.finish());
    };
    return bindStates(Distribution{how.limit, finish},
                      several ? DataType::array(TypeKind::Double) : TypeKind::Double, TypeKind::Binary,
                      how.quantile == approximate
                          ? "array<double>"
                          : "struct<counts:map<bigint,bigint>,percentiles:array<double>>");
}

BoundAggregate bindPercentile(Call& call) {
    call.requireCount(2);
    call.require(0, call.type(0).isIntegral(),
                 "an integer (percentile_cont and percentile_approx take any number)");
    return bindQuantiles(call, {interpolated});
}

size_t takeBinCount(Call& call, size_t index) {
    const int64_t count = call.constantInteger(index);
    if (count < 2)
        throw semanticError(fmt::format("{} needs at least 2 bins, not {}.", call.signature, count));
    return count;
}

BoundAggregate bindApproximate(Call& call) {
    call.requireCount(2, 3);
    return bindQuantiles(call, {approximate, call.size() == 3 ? takeBinCount(call, 2) : 10'000});
}

/// `WITHIN GROUP (ORDER BY value DESC)` arrives as the fraction, the value and TRUE.
auto withinGroup(Quantile quantile) {
    return [quantile](Call& call) {
        call.requireCount(2, 3);
        if (call.constant(0))
            call.swap(0, 1);
        return bindQuantiles(
            call, {.quantile = quantile,
                   .descending = call.size() == 3 && call.requireConstant(2) == Value(int64_t{1})});
    };
}

BoundAggregate bindHistogram(Call& call) {
    call.requireCount(2);
    takeMeasure(call, 0);
    const auto finish = [](const Bins& bins, Column& out, size_t row) {
        Packer array, point;
        for (const Bin& bin : bins) {
            point.add(bin.value);
            point.add(bin.count);
            array.add(point.finish());
        }
        setBytes(out, row, array.finish());
    };
    const DataType point = DataType::structure({{"x", TypeKind::Double}, {"y", TypeKind::Double}});
    return bindStates(Distribution{takeBinCount(call, 1), finish}, DataType::array(point), TypeKind::Binary,
                      "array<double>");
}

} // namespace

void addPercentiles(Registry& registry) {
    registry.add("percentile(integer, fraction | array)",
                 "The exact percentile, or an array of them, interpolated between neighbours.",
                 bindPercentile);
    registry.add("percentile_cont(fraction) WITHIN GROUP (ORDER BY number)",
                 "The exact percentile of any numbers, interpolated between neighbours.",
                 withinGroup(interpolated));
    registry.add("percentile_disc(fraction) WITHIN GROUP (ORDER BY number)",
                 "The first value that reaches that fraction of the rows.", withinGroup(discrete));
    registry.add("percentile_approx(number, fraction | array[, bins])",
                 "A percentile read from a histogram, of 10,000 bins unless told.", bindApproximate);
    registry.add("histogram_numeric(number, bins)",
                 "An array of uneven bins, each with its centre x and its count y.", bindHistogram);
}

} // namespace skep
