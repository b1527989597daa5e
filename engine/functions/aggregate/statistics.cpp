#include "functions/aggregate/states.h"
#include "functions/aggregate/totals.h"
#include "functions/families.h"

#include <cmath>

// Variances and covariances are updated in a way that keeps their precision when the mean is large. The order
// of the operations is Hive's, so that the last digits agree.

namespace skep {
namespace {

using Result = std::optional<double>;

Result ratio(double a, double b) { return b > 0 ? Result(a / b) : std::nullopt; }

struct Spread {
    double count = 0, sum = 0;
    double squares = 0; // of the distances from the mean

    void add(double value) {
        ++count;
        sum += value;
        if (count > 1) {
            const double distance = count * value - sum;
            squares += distance * distance / (count * (count - 1));
        }
    }

    void merge(const Spread& other) {
        if (count > 0 && other.count > 0) {
            const double distance = other.count / count * sum - other.sum;
            squares += other.squares + count / other.count / (count + other.count) * distance * distance;
        } else {
            squares += other.squares;
        }
        count += other.count;
        sum += other.sum;
    }
};

struct Variance : PlainLogic<Spread> {
    Result (*finish)(const Spread&);

    void add(Spread* states, RowList groups, Columns arguments) const {
        foldValues<double>(states, groups, *arguments[0],
                           [](Spread& spread, double value) { spread.add(value); });
    }

    void result(const Spread& spread, Column& out, size_t row) const { setResult(out, row, finish(spread)); }
};

/// `xx`, `yy` and `xy` are sums of products of distances from the means.
struct Moments {
    double count = 0, meanX = 0, meanY = 0, xx = 0, yy = 0, xy = 0;

    void add(double x, double y) {
        const double dx = x - meanX, dy = y - meanY;
        ++count;
        meanX += dx / count;
        meanY += dy / count;
        xx += dx * (x - meanX);
        yy += dy * (y - meanY);
        xy += dx * (y - meanY);
    }

    void merge(const Moments& other) {
        if (count == 0 || other.count == 0) {
            *this = count == 0 ? other : *this;
            return;
        }
        const double total = count + other.count, dx = meanX - other.meanX, dy = meanY - other.meanY;
        xx += other.xx + dx * dx * count * other.count / total;
        yy += other.yy + dy * dy * count * other.count / total;
        xy += other.xy + dx * dy * (count * other.count / total);
        meanX = (meanX * count + other.meanX * other.count) / total;
        meanY = (meanY * count + other.meanY * other.count) / total;
        count = total;
    }
};

struct Covariance : PlainLogic<Moments> {
    Result (*finish)(const Moments&);
    size_t indexOfX;

    void add(Moments* states, RowList groups, Columns arguments) const {
        const Column &x = *arguments[indexOfX], &y = *arguments[1 - indexOfX];
        const std::span<const double> xs = x.values<double>(), ys = y.values<double>();
        for (size_t row = 0; row < groups.size(); ++row)
            if (!x.isNull(row) && !y.isNull(row))
                states[groups[row]].add(xs[row], ys[row]);
    }

    void result(const Moments& moments, Column& out, size_t row) const {
        setResult(out, row, finish(moments));
    }
};

/// Feeds another accumulator one argument of two, from the rows where the other is not NULL.
class OfCompletePairs final : public Accumulator {
public:
    OfCompletePairs(std::unique_ptr<Accumulator> inner, size_t index)
        : inner_(std::move(inner)), index_(index) {}

    void add(RowList groups, Columns arguments) override {
        std::vector<uint32_t> rows(groups.size());
        for (uint32_t row = 0; row < rows.size(); ++row)
            rows[row] = arguments[1 - index_]->isNull(row) ? noRow : row;
        inner_->add(groups, std::array{share(arguments[index_]->gather(rows))});
    }

    void grow(size_t groups) override { inner_->grow(groups); }
    void merge(RowList groups, const Column& partials) override { inner_->merge(groups, partials); }
    Column partials(RowList groups) const override { return inner_->partials(groups); }
    Column results(RowList groups) const override { return inner_->results(groups); }

private:
    std::unique_ptr<Accumulator> inner_;
    size_t index_;
};

BoundAggregate bindSpreadOf(Call& call, size_t index, Result (*finish)(const Spread&)) {
    takeMeasure(call, index);
    return bindStates(Variance{{}, finish}, TypeKind::Double, TypeKind::Binary,
                      "struct<count:bigint,sum:double,variance:double>");
}

BoundAggregate bindSquaresOf(Call& call, size_t index) {
    return bindSpreadOf(call, index, [](const Spread& spread) {
        return spread.count > 0 ? Result(spread.squares) : std::nullopt;
    });
}

auto spreadFunction(Result (*finish)(const Spread&)) {
    return [finish](Call& call) {
        call.requireCount(1);
        return bindSpreadOf(call, 0, finish);
    };
}

enum class Pairs { XThenY, YThenX };

auto pairFunction(Pairs order, Result (*finish)(const Moments&)) {
    return [=](Call& call) {
        call.requireCount(2);
        takeMeasure(call, 0);
        takeMeasure(call, 1);
        return bindStates(
            Covariance{{}, finish, order == Pairs::YThenX}, TypeKind::Double, TypeKind::Binary,
            order == Pairs::XThenY
                ? "struct<count:bigint,xavg:double,yavg:double,covar:double>"
                : "struct<count:bigint,xavg:double,yavg:double,xvar:double,yvar:double,covar:double>");
    };
}

auto halfOfPairs(size_t index, BoundAggregate (*bindOne)(Call&, size_t)) {
    return [=](Call& call) {
        call.requireCount(2);
        BoundAggregate bound = bindOne(call, index);
        bound.makeAccumulator = [index, make = bound.makeAccumulator] {
            return std::make_unique<OfCompletePairs>(make(), index);
        };
        return bound;
    };
}

Result populationVariance(const Spread& spread) { return ratio(spread.squares, spread.count); }
Result sampleVariance(const Spread& spread) { return ratio(spread.squares, spread.count - 1); }
Result squareRoot(Result value) { return value ? Result(std::sqrt(*value)) : std::nullopt; }

Result correlation(const Moments& m) {
    return m.xx == 0 || m.yy == 0 ? Result() : m.xy / std::sqrt(m.yy) / std::sqrt(m.xx);
}
Result intercept(const Moments& m) { return m.xx == 0 ? Result() : m.meanY - m.xy / m.xx * m.meanX; }
Result determination(const Moments& m) {
    return m.xx == 0 ? Result() : m.yy == 0 ? 1 : m.xy * m.xy / m.xx / m.yy;
}

void addRegression(Registry& registry) {
    registry.add("regr_count(y, x)", "The number of pairs in which neither is NULL.", [](Call& call) {
        call.requireCount(2);
        return bindCount(call);
    });
    registry.add("regr_slope(y, x)", "The slope of the least-squares line through the pairs.",
                 pairFunction(Pairs::YThenX, [](const Moments& m) { return ratio(m.xy, m.xx); }));
    registry.add("regr_intercept(y, x)", "Where the least-squares line crosses x = 0.",
                 pairFunction(Pairs::YThenX, intercept));
    registry.add("regr_r2(y, x)", "The share of y's variance that the least-squares line explains.",
                 pairFunction(Pairs::YThenX, determination));
    registry.add("regr_avgx(y, x)", "The mean of x, over the pairs in which neither is NULL.",
                 halfOfPairs(1, bindAverageOf));
    registry.add("regr_avgy(y, x)", "The mean of y, over the pairs in which neither is NULL.",
                 halfOfPairs(0, bindAverageOf));
    registry.add("regr_sxx(y, x)", "The sum of the squared distances of x from its mean.",
                 halfOfPairs(1, bindSquaresOf));
    registry.add("regr_syy(y, x)", "The sum of the squared distances of y from its mean.",
                 halfOfPairs(0, bindSquaresOf));
    registry.add("regr_sxy(y, x)", "The sum of the products of the distances of x and y from their means.",
                 pairFunction(Pairs::YThenX,
                              [](const Moments& m) { return m.count > 0 ? Result(m.xy) : std::nullopt; }));
}

} // namespace

void addStatistics(Registry& registry) {
    registry.add("var_pop(number)", "The variance of a population.", spreadFunction(populationVariance));
    registry.addSynonym("variance", "var_pop");
    registry.add("var_samp(number)", "The variance of a sample; NULL for fewer than two values.",
                 spreadFunction(sampleVariance));
    registry.add("stddev_pop(number)", "The standard deviation of a population.",
                 spreadFunction([](const Spread& spread) { return squareRoot(populationVariance(spread)); }));
    registry.addSynonym("stddev", "stddev_pop");
    registry.addSynonym("std", "stddev_pop");
    registry.add("stddev_samp(number)", "The standard deviation of a sample; NULL for fewer than two values.",
                 spreadFunction([](const Spread& spread) { return squareRoot(sampleVariance(spread)); }));
    registry.add("covar_pop(x, y)", "The covariance of a population of pairs.",
                 pairFunction(Pairs::XThenY, [](const Moments& m) { return ratio(m.xy, m.count); }));
    registry.add("covar_samp(x, y)", "The covariance of a sample of pairs.",
                 pairFunction(Pairs::XThenY, [](const Moments& m) { return ratio(m.xy, m.count - 1); }));
    registry.add("corr(y, x)", "Pearson's coefficient of correlation; NULL if either never varies.",
                 pairFunction(Pairs::YThenX, correlation));
    addRegression(registry);
}

} // namespace skep
