#include "widgets/reducers/balance.h"

#include "widgets/common/text.h"

#include <algorithm>
#include <numeric>

namespace skep::ui {
namespace {

// Chance alone makes small counts uneven, and a small result on one reducer is no problem.
constexpr uint64_t leastExcess = 100;
constexpr uint64_t leastForLoneReducer = 1000;
constexpr double skewedRatio = 2;

std::vector<uint64_t> loadsOf(const StageProfile& stage, Measure measure) {
    if (measure == Measure::MapperRows)
        return stage.mapperRows;
    std::vector<uint64_t> loads;
    loads.reserve(stage.reducers.size());
    for (const ReducerProfile& reducer : stage.reducers)
        loads.push_back(measure == Measure::Rows     ? reducer.rows
                        : measure == Measure::Groups ? reducer.groups
                                                     : reducer.bytes);
    return loads;
}

uint64_t rowsOf(const StageProfile& stage, Measure measure, int task) {
    return measure == Measure::MapperRows ? stage.mapperRows[task] : stage.reducers[task].rows;
}

} // namespace

Balance::Balance(StageProfile stage, Measure measure)
    : stage_(std::move(stage)),
      measure_(measure),
      loads_(loadsOf(stage_, measure)),
      sorted_(loads_),
      total_(std::accumulate(loads_.begin(), loads_.end(), uint64_t{0})),
      busiest_(std::ranges::max_element(loads_) - loads_.begin()) {
    std::ranges::sort(sorted_);
}

uint64_t Balance::quantile(double share) const {
    return sorted_.empty() ? 0 : sorted_[static_cast<size_t>(share * (sorted_.size() - 1))];
}

bool Balance::isSkewed() const {
    if (total_ == 0)
        return false;
    const uint64_t rows = rowsOf(stage_, measure_, busiest_);
    if (loads_.size() == 1)
        return measure_ != Measure::MapperRows && rows >= leastForLoneReducer;
    const uint64_t most = loads_[busiest_];
    return most >= skewedRatio * median() && std::min(most - median(), rows) >= leastExcess;
}

const KeyCount* Balance::hotKey() const {
    if (measure_ != Measure::Rows || !isSkewed() || stage_.reducers[busiest_].topKeys.empty())
        return nullptr;
    const KeyCount& key = stage_.reducers[busiest_].topKeys.front();
    const uint64_t excess = loads_[busiest_] - (loads_.size() > 1 ? median() : 0);
    return 2 * key.rows >= excess && !stage_.keyColumns.empty() ? &key : nullptr;
}

QString Balance::headline() const { return tr("%1: %2").arg(fromUtf8(stage_.name), conclusion()); }

QString Balance::conclusion() const {
    const bool mappers = measure_ == Measure::MapperRows;
    if (total_ == 0)
        return mappers ? tr("the mappers read nothing") : tr("nothing reached the reducers");
    if (loads_.size() == 1)
        return (mappers ? tr("one mapper reads everything, %1") : tr("one reducer gets everything, %1"))
            .arg(amountText(total_));
    const uint64_t most = loads_[busiest_];
    const QString times =
        median() == 0 ? QString() : QString::number(static_cast<double>(most) / median(), 'f', 1);
    if (isSkewed()) {
        const QString what = measure_ == Measure::Groups  ? tr("keys")
                             : measure_ == Measure::Bytes ? tr("bytes")
                                                          : tr("rows");
        const QString gets =
            tr("%1 gets %2 of the %3").arg(taskText(busiest_), shareText(most, total_), what);
        return median() == 0 ? tr("%1, while half or more get none").arg(gets)
                             : tr("%1, %2× the median").arg(gets, times);
    }
    if (most >= skewedRatio * median())
        return tr("uneven, but too small to matter: the busiest gets %1").arg(amountText(most));
    return (mappers ? tr("the %1 mappers are even; the busiest reads %2× the median")
                    : tr("the %1 reducers are even; the busiest gets %2× the median"))
        .arg(countText(loads_.size()), times);
}

QString Balance::cause() const {
    if (measure_ == Measure::MapperRows)
        return stage_.mappersThatGaveUp == 0
                   ? QString()
                   : tr("Mappers that gave up aggregating: %1.").arg(stage_.mappersThatGaveUp);
    if (loads_.size() == 1)
        return tr("ORDER BY and an aggregate with no GROUP BY always get one reducer. For the rest, set "
                  "mapreduce.job.reduces.");
    if (const KeyCount* key = hotKey())
        return tr("The hot key is %1, with %2 of them.").arg(keyText(*key), shareText(key->rows, total_));
    if (isSkewed() && measure_ == Measure::Rows)
        return tr("No one key is hot: %1 keys meet on that reducer.")
            .arg(countText(stage_.reducers[busiest_].groups));
    return stage_.keyColumns.empty()
               ? QString()
               : tr("The key is %1.").arg(oneLine(listOf(stage_.keyColumns).join(", "), 120));
}

QString Balance::explanation() const {
    if (loads_.size() < 2 || total_ == 0)
        return total_ == 0 ? QString() : cause();
    return tr("%1 in all. %2 Quartiles: %3 and %4.")
        .arg(amountText(total_), cause(), countText(quantile(0.25)), countText(quantile(0.75)))
        .simplified();
}

QString Balance::keyText(const KeyCount& key) const {
    const QString columns = oneLine(listOf(stage_.keyColumns).join(", "), 40);
    const QString value = key.key.empty() ? "''" : oneLine(fromUtf8(key.key), 40);
    if (key.isNull)
        return tr("%1 = NULL").arg(columns);
    if (stage_.keyColumns.size() > 1)
        return tr("(%1) = (%2)").arg(columns, value);
    return tr("%1 = %2").arg(columns, key.key == "NULL" ? "'NULL'" : value);
}

QString Balance::taskText(int task) const {
    return (measure_ == Measure::MapperRows ? tr("mapper %1") : tr("reducer %1")).arg(task);
}

QString Balance::amountText(uint64_t amount) const {
    if (measure_ == Measure::Groups)
        return amount == 1 ? tr("1 key") : tr("%1 keys").arg(countText(amount));
    return measure_ == Measure::Bytes ? bytesText(amount) : rowsText(amount);
}

std::vector<size_t> busiestOfEach(const std::vector<uint64_t>& loads, size_t parts) {
    std::vector<size_t> busiest(std::min(parts, loads.size()));
    const auto start = [&](size_t part) { return loads.begin() + part * loads.size() / busiest.size(); };
    for (size_t part = 0; part < busiest.size(); ++part)
        busiest[part] = std::max_element(start(part), start(part + 1)) - loads.begin();
    return busiest;
}

const StageProfile* skewedStage(const Profile& profile) {
    const auto found = std::ranges::find_if(
        profile.stages, [](const StageProfile& stage) { return Balance(stage).isSkewed(); });
    return found == profile.stages.end() ? nullptr : &*found;
}

} // namespace skep::ui
