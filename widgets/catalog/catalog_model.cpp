#include "widgets/catalog/catalog_model.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"

namespace skep::ui {

struct CatalogModel::Node {
    QString name;
    QString detail;
    QString tip;
    QString icon;
    QString sql;
    TablePtr table; // on a table's own row
    std::vector<Node> children;
    std::function<std::vector<Node>(Connection&)> load; // until the children are asked for
    Node* parent = nullptr;

    int row() const { return this - parent->children.data(); }

    void adopt(std::vector<Node> nodes) {
        children = std::move(nodes);
        for (Node& child : children) {
            child.parent = this;
            child.adopt(std::move(child.children));
        }
    }
};

namespace {

using Node = CatalogModel::Node;

Node columnNode(const TableColumn& column, const QString& icon, const QString& role) {
    const QString name = fromUtf8(column.name);
    const QString type = fromUtf8(column.type.name());
    QStringList tip{name + ' ' + type, role, fromUtf8(column.comment)};
    tip.removeAll(QString());
    return {name, type, tip.join('\n'), icon, quotedName(column.name)};
}

Node partitionsNode(const TablePtr& table) {
    const auto load = [table](Connection& connection) {
        std::vector<Node> nodes;
        for (const std::string& name : connection.partitions(table->database, table->name))
            nodes.push_back({.name = fromUtf8(name), .tip = fromUtf8(name)});
        return nodes;
    };
    return {.name = CatalogModel::tr("Partitions"), .icon = "folder", .load = load};
}

QString describe(const Table& table) {
    const QString kind = table.kind == Table::Kind::View
                             ? CatalogModel::tr("View: %1").arg(fromUtf8(table.viewText))
                         : table.kind == Table::Kind::External
                             ? CatalogModel::tr("External table in %1").arg(fromUtf8(table.location))
                             : CatalogModel::tr("Managed table in %1").arg(fromUtf8(table.location));
    const auto comment = table.properties.find("comment");
    return comment == table.properties.end() ? kind : fromUtf8(comment->second) + '\n' + kind;
}

Node tableNode(const TablePtr& table, bool inCurrentDatabase) {
    Node node{.name = fromUtf8(table->name),
              .tip = describe(*table),
              .icon = table->kind == Table::Kind::View ? "view" : "table",
              .sql = (inCurrentDatabase ? QString() : quotedName(table->database) + '.') +
                     quotedName(table->name),
              .table = table};
    if (!table->partitionColumns.empty())
        node.children.push_back(partitionsNode(table));
    for (const TableColumn& column : table->partitionColumns)
        node.children.push_back(columnNode(column, "folder", CatalogModel::tr("Partition column")));
    const QString bucketRole = CatalogModel::tr("Bucket column, of %1 buckets").arg(table->bucketing.buckets);
    for (const TableColumn& column : table->columns) {
        const bool bucketed = std::ranges::count(table->bucketing.columns, column.name) > 0;
        node.children.push_back(bucketed ? columnNode(column, "bucket", bucketRole)
                                         : columnNode(column, "column", {}));
    }
    return node;
}

Node databaseNode(const std::string& database) {
    const auto load = [database](Connection& connection) {
        std::vector<Node> nodes;
        for (const std::string& name : connection.tables(database))
            if (const TablePtr table = connection.table(database, name))
                nodes.push_back(tableNode(table, database == connection.currentDatabase()));
        return nodes;
    };
    return {.name = fromUtf8(database), .icon = "database", .sql = quotedName(database), .load = load};
}

} // namespace

CatalogModel::CatalogModel(AsyncSession& session) : session_(session), root_(std::make_unique<Node>()) {
    connect(&session, &AsyncSession::catalogChanged, this, &CatalogModel::reload);
}

CatalogModel::~CatalogModel() = default;

void CatalogModel::reload() {
    std::vector<Node> databases;
    std::ranges::transform(session_.databases(), std::back_inserter(databases), databaseNode);
    ++reloads_;
    beginResetModel();
    root_->adopt(std::move(databases));
    endResetModel();
    fetchMore(currentDatabase());
}

QModelIndex CatalogModel::currentDatabase() const {
    const auto current = std::ranges::find(root_->children, fromUtf8(session_.database()), &Node::name);
    return index(current - root_->children.begin(), 0);
}

Vocabulary CatalogModel::vocabulary() const {
    Vocabulary vocabulary{session_.database()};
    for (const Node& database : root_->children)
        std::ranges::transform(database.children,
                               std::back_inserter(vocabulary.databases[database.name.toStdString()]),
                               &Node::table);
    return vocabulary;
}

Node& CatalogModel::nodeAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Node*>(index.internalPointer()) : *root_;
}

QModelIndex CatalogModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, &nodeAt(parent).children[row])
                                         : QModelIndex();
}

QModelIndex CatalogModel::parent(const QModelIndex& child) const {
    const Node* parent = nodeAt(child).parent;
    return parent && parent != root_.get() ? createIndex(parent->row(), 0, parent) : QModelIndex();
}

int CatalogModel::rowCount(const QModelIndex& parent) const { return std::ssize(nodeAt(parent).children); }

bool CatalogModel::hasChildren(const QModelIndex& parent) const {
    return canFetchMore(parent) || rowCount(parent) > 0;
}

bool CatalogModel::canFetchMore(const QModelIndex& parent) const { return nodeAt(parent).load != nullptr; }

void CatalogModel::fetchMore(const QModelIndex& parent) {
    const auto load = std::exchange(nodeAt(parent).load, nullptr);
    if (!load)
        return;
    session_.ask([this, parent, load, reloads = reloads_](Connection& connection) -> Worker::Reply {
        return [this, parent, reloads, nodes = std::make_shared<std::vector<Node>>(load(connection))] {
            if (reloads == reloads_) // rows never move between reloads, so the index still holds
                fill(parent, std::move(*nodes));
        };
    });
}

void CatalogModel::fill(const QModelIndex& branch, std::vector<Node> nodes) {
    nodeAt(branch).detail = nodes.empty() ? tr("empty") : countText(nodes.size());
    if (!nodes.empty()) {
        beginInsertRows(branch, 0, std::ssize(nodes) - 1);
        nodeAt(branch).adopt(std::move(nodes));
        endInsertRows();
    }
    emit dataChanged(branch, branch);
}

QVariant CatalogModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Node& node = nodeAt(index);
    switch (role) {
    case Qt::DisplayRole: return oneLine(node.name, 200);
    case Qt::ToolTipRole: return node.tip.isEmpty() ? QVariant() : literalTip(node.tip);
    case Qt::DecorationRole:
        return node.icon.isEmpty()
                   ? QVariant()
                   : themedIcon(node.icon, node.icon == "column" ? &Colors::faint : &Colors::primary);
    case PathRole: return data(index.parent(), PathRole).toString() + '/' + node.name;
    case TableRole: return node.table ? node.sql : QString();
    case InsertRole: return node.sql;
    case DetailRole: return node.detail;
    case SearchRole: return node.sql.isEmpty() ? QString() : node.name;
    default: return {};
    }
}

} // namespace skep::ui
