#include "widgets/history/history_panel.h"

#include "widgets/common/theme.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace skep::ui {
namespace {

/// The statement, and under it what came of it.
class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {100, 2 * option.fontMetrics.height() + 12};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, colors().selection);
        const QRect room = option.rect.adjusted(9, 5, -8, -5);
        const auto draw = [&](const QString& text, const QColor& color, Qt::Alignment corner, int width) {
            painter->setPen(color);
            painter->drawText(room, corner, option.fontMetrics.elidedText(text, Qt::ElideRight, width));
        };
        const QString mark =
            index.data(HistoryModel::SkewedRole).toBool() ? HistoryPanel::tr("skewed") : QString();
        draw(index.data().toString(), colors().text, Qt::AlignTop, room.width());
        draw(mark, colors().skew, Qt::AlignBottom | Qt::AlignRight, room.width());
        draw(index.data(HistoryModel::SummaryRole).toString(), colors().muted, Qt::AlignBottom,
             room.width() - option.fontMetrics.horizontalAdvance(mark + ' '));
    }
};

} // namespace

HistoryPanel::HistoryPanel() : list_(plainTree(tr("History"), &model_)) {
    list_->setItemDelegate(new EntryDelegate(this));
    list_->setRootIsDecorated(false);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addAction(tr("Open in a new tab, with its settings"), this, [this] {
        emit reopened(list_->currentIndex().data(HistoryModel::ScriptRole).toString());
    });
    stack(content(), {list_}, list_);
    setFocusProxy(list_);
    showHint(tr("Each statement that you run is listed here. Click one to go back to it."));
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid() && !adding_)
                    emit chosen(model_.at(index.row()));
            });
}

void HistoryPanel::add(const OutcomePtr& outcome) {
    const QScopedValueRollback guard(adding_, true);
    model_.add(outcome);
    list_->setCurrentIndex(model_.index(0));
    showContent();
}

} // namespace skep::ui
