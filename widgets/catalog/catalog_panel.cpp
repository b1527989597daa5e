#include "widgets/catalog/catalog_panel.h"

#include "widgets/common/theme.h"

#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace skep::ui {
namespace {

/// Puts a row's detail at its right, in the room that the name leaves.
class DetailDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const QRect room = option.rect.adjusted(sizeHint(option, index).width() + 6, 0, -8, 0);
        const QString detail = index.data(CatalogModel::DetailRole).toString();
        painter->setPen(colors().muted);
        if (room.width() > 24)
            painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                              option.fontMetrics.elidedText(detail, Qt::ElideRight, room.width()));
    }
};

QString pathOf(const QModelIndex& index) { return index.data(CatalogModel::PathRole).toString(); }

} // namespace

CatalogPanel::CatalogPanel(AsyncSession& session) : model_(session) {
    matching_.setSourceModel(&model_);
    matching_.setFilterRole(CatalogModel::SearchRole);
    matching_.setFilterCaseSensitivity(Qt::CaseInsensitive);
    matching_.setRecursiveFilteringEnabled(true);
    matching_.setAutoAcceptChildRows(true);
    tree_ = plainTree(tr("Catalog"), &matching_);
    tree_->setItemDelegate(new DetailDelegate(this));
    tree_->setExpandsOnDoubleClick(false);
    tree_->setContextMenuPolicy(Qt::CustomContextMenu);
    QLineEdit* field = searchField(tr("Tables and columns"));
    QToolBar* top = strip();
    top->addWidget(field);
    stack(content(), {top, tree_}, tree_);
    setFocusProxy(field);
    showHint(tr("Tables appear here once a warehouse is open."));

    connect(field, &QLineEdit::textChanged, this, &CatalogPanel::search);
    connect(tree_, &QTreeView::customContextMenuRequested, this, &CatalogPanel::showMenu);
    connect(tree_, &QTreeView::activated, this, [this](const QModelIndex& index) {
        emit insertRequested(index.data(CatalogModel::InsertRole).toString());
    });
    connect(tree_, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        if (!searching_)
            openPaths_.insert(pathOf(index));
    });
    connect(tree_, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { openPaths_.remove(pathOf(index)); });
    connect(&model_, &QAbstractItemModel::rowsInserted, this, [this] { reopen({}); });
    connect(&model_, &QAbstractItemModel::modelReset, this, [this] {
        openPaths_.insert(pathOf(model_.currentDatabase()));
        reopen({});
        showContent();
    });
}

/// Opens the branches that the user had open, or during a search, those that lead to a match.
void CatalogPanel::reopen(const QModelIndex& parent) {
    for (int row = 0; row < matching_.rowCount(parent); ++row) {
        const QModelIndex index = matching_.index(row, 0, parent);
        if (!matching_.hasChildren(index))
            continue;
        const bool matches =
            index.data(CatalogModel::SearchRole).toString().contains(matching_.filterRegularExpression());
        if (searching_ ? !matches || !parent.isValid() : openPaths_.contains(pathOf(index))) {
            tree_->expand(index);
            matching_.fetchMore(index);
            reopen(index);
        }
    }
}

void CatalogPanel::search(const QString& text) {
    searching_ = !text.isEmpty();
    for (int row = 0; searching_ && row < model_.rowCount(); ++row)
        model_.fetchMore(model_.index(row, 0));
    matching_.setFilterFixedString(text);
    tree_->reset(); // closes every branch, with no signal
    reopen({});
}

void CatalogPanel::showMenu(const QPoint& position) {
    const QModelIndex index = tree_->currentIndex();
    const QString name = index.data(CatalogModel::InsertRole).toString();
    if (name.isEmpty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& title, const QString& sql) {
        menu->addAction(title, this, [this, sql] { emit queryRequested(sql); });
    };
    menu->addAction(tr("Insert the name"), this, [this, name] { emit insertRequested(name); });
    if (const QString table = index.data(CatalogModel::TableRole).toString(); !table.isEmpty()) {
        offer(tr("Preview 100 rows"), "SELECT * FROM " + table + " LIMIT 100");
        offer(tr("Describe"), "DESCRIBE FORMATTED " + table);
        offer(tr("Show the DDL"), "SHOW CREATE TABLE " + table);
    } else if (const QString owner = index.parent().data(CatalogModel::TableRole).toString();
               !owner.isEmpty()) {
        offer(tr("Most frequent values"),
              QString("SELECT %1, count(*) AS frequency FROM %2 GROUP BY %1 ORDER BY frequency DESC LIMIT 20")
                  .arg(name, owner));
    } else {
        offer(tr("Use this database"), "USE " + name);
    }
    menu->popup(tree_->viewport()->mapToGlobal(position));
}

} // namespace skep::ui
