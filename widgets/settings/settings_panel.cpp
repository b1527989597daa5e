#include "widgets/settings/settings_panel.h"

#include "widgets/common/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace skep::ui {
namespace {

/// Offers a list for a setting that has choices. Wherever the focus is in a row, it is the value that is
/// edited.
class SettingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const QStringList choices = index.data(SettingsModel::ChoicesRole).toStringList();
        if (choices.isEmpty())
            return QStyledItemDelegate::createEditor(parent, option, index);
        QComboBox* box = choiceBox(index.siblingAtColumn(0).data().toString());
        box->setParent(parent);
        box->addItems(choices);
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 12);
        connect(box, &QComboBox::activated, this, [self = const_cast<SettingDelegate*>(this), box] {
            emit self->commitData(box);
            emit self->closeEditor(box);
        });
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (auto* box = qobject_cast<QComboBox*>(editor))
            box->setCurrentIndex(
                box->findText(index.data(Qt::EditRole).toString())); // none if it is undefined
        else
            QStyledItemDelegate::setEditorData(editor, index);
    }

    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override {
        const bool byKey = event->type() == QEvent::KeyPress;
        return QStyledItemDelegate::editorEvent(
            event, model, option, byKey ? index.siblingAtColumn(SettingsModel::ValueColumn) : index);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideLeft; // names differ at their ends
    }
};

} // namespace

SettingsPanel::SettingsPanel(AsyncSession& session)
    : model_(session), help_(paragraph("help")), refusal_(paragraph("failure")) {
    matching_.setSourceModel(&model_);
    matching_.setFilterRole(SettingsModel::SearchRole);
    matching_.setFilterCaseSensitivity(Qt::CaseInsensitive);
    matching_.setRecursiveFilteringEnabled(true);
    tree_ = plainTree(tr("Settings"), &matching_);
    tree_->setItemDelegate(new SettingDelegate(this));
    tree_->setRootIsDecorated(false);
    tree_->setItemsExpandable(false);
    tree_->setIndentation(0);
    tree_->setObjectName("padded");
    tree_->setEditTriggers(QAbstractItemView::EditKeyPressed);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    tree_->header()->resizeSection(SettingsModel::ValueColumn,
                                   fontMetrics().horizontalAdvance("000000000") + 16);
    help_->setAlignment(Qt::AlignTop);
    help_->setMinimumHeight(4 * fontMetrics().lineSpacing() + 20);
    stack(this, {makeStrip(session), tree_, refusal_, help_}, tree_);
    unfold();

    const auto editValue = [this](const QModelIndex& index) {
        const QModelIndex value = index.siblingAtColumn(SettingsModel::ValueColumn);
        if (value.flags().testFlag(Qt::ItemIsEditable) && !tree_->indexWidget(value))
            tree_->edit(value);
    };
    connect(tree_, &QTreeView::activated, this, editValue);
    connect(tree_, &QTreeView::clicked, this, [editValue](const QModelIndex& index) {
        if (index.column() == SettingsModel::ValueColumn)
            editValue(index);
    });
    connect(tree_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &SettingsPanel::showHelp);
    connect(&model_, &SettingsModel::modelReset, this, &SettingsPanel::unfold);
    connect(&model_, &SettingsModel::edited, refusal_, &QLabel::hide);
    connect(&model_, &SettingsModel::refused, this, [this](const QString& cause) {
        refusal_->setText(cause);
        refusal_->show();
    });
}

QToolBar* SettingsPanel::makeStrip(const AsyncSession& session) {
    QLineEdit* search = searchField(tr("Search settings"));
    setFocusProxy(search);
    connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
        matching_.setFilterFixedString(text);
        unfold();
    });
    QToolBar* top = strip();
    top->addWidget(search);
    tree_->addAction(top->addAction(themedIcon("reset"), tr("Reset the selected setting"), this,
                                    [this] { model_.reset(matching_.mapToSource(tree_->currentIndex())); }));
    tree_->addAction(tr("Reset all settings"), &model_, &SettingsModel::resetAll);
    tree_->addAction(
        top->addAction(themedIcon("copy"), tr("Copy the changed settings as SET lines"), this,
                       [&session] { QApplication::clipboard()->setText(setLines(session.settings())); }));
    return top;
}

void SettingsPanel::unfold() {
    tree_->expandAll();
    showHelp();
}

void SettingsPanel::showHelp() {
    const QString help = tree_->currentIndex().data(SettingsModel::HelpRole).toString();
    help_->setText(help.isEmpty()
                       ? tr("Select a setting to read what it does. A change here is the same as SET.")
                       : help);
    refusal_->hide();
}

} // namespace skep::ui
