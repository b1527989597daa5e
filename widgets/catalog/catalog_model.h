#pragma once

#include "widgets/editor/completion.h"
#include "widgets/session/async_session.h"

#include <QAbstractItemModel>

namespace skep::ui {

/// Databases, their tables, and each table's partitions and columns. A branch loads when it is opened.
class CatalogModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Role {
        PathRole = Qt::UserRole, // names a row across reloads
        TableRole,               // a table's name as SQL, or empty for other rows
        InsertRole,              // what to type for the row
        DetailRole,
        SearchRole
    };

    struct Node;

    explicit CatalogModel(AsyncSession& session);
    ~CatalogModel() override;

    Vocabulary vocabulary() const;
    QModelIndex currentDatabase() const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    bool hasChildren(const QModelIndex& parent = {}) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void reload();
    void fill(const QModelIndex& branch, std::vector<Node> nodes);
    Node& nodeAt(const QModelIndex& index) const;

    AsyncSession& session_;
    std::unique_ptr<Node> root_;
    int reloads_ = 0;
};

} // namespace skep::ui
