#pragma once

#include "widgets/catalog/catalog_model.h"
#include "widgets/common/parts.h"

#include <QSortFilterProxyModel>

namespace skep::ui {

class CatalogPanel : public HintedPanel {
    Q_OBJECT

public:
    explicit CatalogPanel(AsyncSession& session);

    Vocabulary vocabulary() const { return model_.vocabulary(); }

signals:
    void insertRequested(const QString& text);
    void queryRequested(const QString& sql);

private:
    void reopen(const QModelIndex& parent);
    void search(const QString& text);
    void showMenu(const QPoint& position);

    CatalogModel model_;
    QSortFilterProxyModel matching_;
    QTreeView* tree_;
    QSet<QString> openPaths_;
    bool searching_ = false;
};

} // namespace skep::ui
