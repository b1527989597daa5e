#include "widgets/history/history_model.h"

#include "widgets/common/text.h"
#include "widgets/reducers/balance.h"
#include "widgets/settings/settings_model.h"

namespace skep::ui {

QString summaryOf(const Outcome& outcome) {
    if (!outcome.ran)
        return HistoryModel::tr("plan only");
    QStringList parts;
    if (outcome.result)
        parts << rowsText(outcome.result->total());
    else if (outcome.released)
        parts << rowsText(outcome.report.rows);
    if (const size_t jobs = outcome.report.profile.stages.size(); jobs > 0)
        parts << (jobs == 1 ? HistoryModel::tr("1 job") : HistoryModel::tr("%1 jobs").arg(jobs));
    return (parts << secondsText(outcome.report.seconds)).join(" · ");
}

void HistoryModel::add(const OutcomePtr& outcome) {
    beginInsertRows({}, 0, 0);
    outcomes_.push_front(outcome);
    endInsertRows();
    if (outcomes_.size() > mostEntries) {
        beginRemoveRows({}, mostEntries, mostEntries);
        outcomes_.pop_back();
        endRemoveRows();
    }
    size_t bytes = 0;
    for (OutcomePtr& kept : outcomes_) {
        if (kept == outcome || !kept->result)
            continue;
        if (bytes + kept->result->bytes() <= byteBudget_) {
            bytes += kept->result->bytes();
            continue;
        }
        Outcome lighter = *kept;
        lighter.result = nullptr;
        lighter.released = true;
        kept = std::make_shared<const Outcome>(std::move(lighter));
    }
}

QVariant HistoryModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Outcome& outcome = *outcomes_[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return oneLine(fromUtf8(std::string_view(outcome.report.sql).substr(0, 1000)).simplified(), 200);
    case SummaryRole: return summaryOf(outcome);
    case SkewedRole: return skewedStage(outcome.report.profile) != nullptr;
    case ScriptRole: return setLines(outcome.settings) + fromUtf8(outcome.report.sql) + ";\n";
    case Qt::ToolTipRole:
        return literalTip(outcome.time.toString(Qt::ISODate) + '\n' +
                          data(index, ScriptRole).toString().trimmed());
    default: return {};
    }
}

} // namespace skep::ui
