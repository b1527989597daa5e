#include "widgets/results/result_model.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"

namespace skep::ui {
namespace {

constexpr int cellCharacters = 300;

QVariant alignmentOf(const Field& field) {
    return static_cast<int>(Qt::AlignVCenter | (field.type.isNumeric() ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void ResultModel::setResult(const ResultPtr& result) {
    stop_.request_stop();
    arranger_.abandon();
    arrangement_ = {};
    show({result});
}

void ResultModel::show(ResultView view) {
    beginResetModel();
    view_ = std::move(view);
    endResetModel();
}

void ResultModel::sort(int column, Qt::SortOrder order) {
    if (column >= columnCount() || (column < 0 && arrangement_.sortColumn < 0))
        return;
    arrangement_.sortColumn = column;
    arrangement_.descending = order == Qt::DescendingOrder;
    rearrange();
}

void ResultModel::setFilter(const QString& text) {
    if (std::exchange(arrangement_.filter, text) != text)
        rearrange();
}

void ResultModel::rearrange() {
    std::exchange(stop_, {}).request_stop();
    arranger_.replace(
        [this, result = view_.result, by = arrangement_, stop = stop_.get_token()]() -> Worker::Reply {
            return [this, view = arrange(result, by, stop)] { show(view); };
        });
}

QString ResultModel::summary() const {
    const ResultPtr& result = view_.result;
    if (!result)
        return {};
    QString text = rowsText(result->total());
    if (result->kept() < result->total())
        text = tr("The first %1 of %2: the grid keeps %3 or %4")
                   .arg(countText(result->kept()), text, rowsText(ResultRows::rowLimit),
                        bytesText(ResultRows::byteLimit));
    return view_.rows() < result->kept() ? tr("%1 matching · %2").arg(countText(view_.rows()), text) : text;
}

int ResultModel::rowCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : view_.rows(); }

int ResultModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : view_.columns();
}

QVariant ResultModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const bool null = !view_.item(index.row(), index.column());
    const auto text = [&] { return fromUtf8(view_.text(index.row(), index.column())); };
    switch (role) {
    case Qt::DisplayRole: return oneLine(text(), cellCharacters);
    case Qt::ToolTipRole: return text().size() > 30 ? literalTip(text()) : QVariant();
    case Qt::TextAlignmentRole: return alignmentOf(view_.field(index.column()));
    case Qt::ForegroundRole: return null ? colors().faint : QVariant();
    case Qt::FontRole: {
        QFont italic;
        italic.setItalic(true);
        return null ? italic : QVariant();
    }
    default: return {};
    }
}

QVariant ResultModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical && role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | Qt::AlignRight);
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount())
        return QAbstractTableModel::headerData(section, orientation, role);
    const Field& field = view_.field(section);
    switch (role) {
    case Qt::DisplayRole: return oneLine(fromUtf8(field.name), cellCharacters);
    case Qt::ToolTipRole: return literalTip(fromUtf8(field.name + ' ' + field.type.name()));
    case Qt::TextAlignmentRole: return alignmentOf(field);
    default: return {};
    }
}

} // namespace skep::ui
