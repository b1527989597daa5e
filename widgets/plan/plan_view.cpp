#include "widgets/plan/plan_view.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QKeyEvent>

#include <cmath>

namespace skep::ui {
namespace {

constexpr double smallestZoom = 0.02;
constexpr double readableZoom = 0.72;
constexpr double largestFit = 1.2;
constexpr double largestZoom = 4;

bool mentions(const NodeItem& item, const QString& text) {
    std::string all = item.node.op.name + '\n' + item.node.op.summary;
    for (const auto& [name, value] : item.node.op.attributes)
        all.append("\n").append(value);
    return (fromUtf8(all) + '\n' + item.stage.name).contains(text, Qt::CaseInsensitive);
}

} // namespace

PlanView::PlanView() {
    setAccessibleName(tr("Plan"));
    setScene(&scene_);
    setRenderHint(QPainter::Antialiasing);
    setDragMode(ScrollHandDrag);

    setTransformationAnchor(AnchorViewCenter);
    setResizeAnchor(AnchorViewCenter);
    connect(&scene_, &QGraphicsScene::selectionChanged, this, &PlanView::selectionChanged);
}

PlanView::~PlanView() { scene_.disconnect(this); }

void PlanView::setGraph(PlanGraph graph) {
    scene_.clearSelection();
    nodes_.clear();
    scene_.clear();
    graph_ = std::move(graph);
    nodes_ = populate(scene_, graph_);
    QRectF bounds;
    for (const PlanGraph::Stage& stage : graph_.stages)
        bounds |= stage.box;
    for (const PlanGraph::Edge& edge : graph_.dependencies)
        bounds |= edge.path.boundingRect();
    scene_.setSceneRect(bounds.adjusted(-10, -10, 10, 10));
    refit();
}

void PlanView::startOver() {
    leastZoom_ = readableZoom;
    refit();
    const auto skewed = std::ranges::find_if(nodes_, [](const NodeItem* item) { return item->node.skewed; });
    if (!nodes_.empty())
        centerOn((skewed == nodes_.end() ? nodes_.front() : *skewed)->stage.box.center());
}

int PlanView::selectedIndex() const {
    const auto found = std::ranges::find_if(nodes_, &NodeItem::isSelected);
    return found == nodes_.end() ? -1 : found - nodes_.begin();
}

const NodeItem* PlanView::selected() const { return selectedIndex() < 0 ? nullptr : nodes_[selectedIndex()]; }

void PlanView::select(int index) {
    if (index < 0 || index >= std::ssize(nodes_))
        return;
    const QList<QGraphicsItem*> before = scene_.selectedItems();
    nodes_[index]->setSelected(true); // first, so that there is no moment with nothing selected
    for (QGraphicsItem* item : before)
        item->setSelected(item == nodes_[index]);
    ensureVisible(nodes_[index], 20, 20);
}

bool PlanView::find(const QString& text, bool skipSelected) {
    const size_t first = std::max(selectedIndex() + skipSelected, 0);
    for (size_t step = 0; step < nodes_.size(); ++step) {
        if (const size_t index = (first + step) % nodes_.size(); mentions(*nodes_[index], text)) {
            select(index);
            return true;
        }
    }
    return false;
}

void PlanView::setZoom(double zoom) {
    const double factor = std::clamp(zoom, smallestZoom, largestZoom) / transform().m11();
    scale(factor, factor);
}

void PlanView::zoomBy(double factor) {
    leastZoom_.reset();
    setZoom(transform().m11() * factor);
}

void PlanView::fit() {
    leastZoom_ = smallestZoom;
    refit();
}

void PlanView::refit() {
    if (!leastZoom_ || sceneRect().isEmpty())
        return;
    const QSizeF room = size() - QSize(4, 4);
    const double whole = std::min(room.width() / sceneRect().width(), room.height() / sceneRect().height());
    setZoom(std::clamp(whole, *leastZoom_, largestFit));
}

Picture PlanView::picture() {
    const auto paint = [this](QPainter& painter) {
        const QRectF page({}, sceneRect().size());
        painter.fillRect(page, colors().base);
        scene_.render(&painter, page, sceneRect());
    };
    return {sceneRect().size().toSize(), paint};
}

void PlanView::drawBackground(QPainter* painter, const QRectF& exposed) {
    painter->fillRect(exposed, colors().base);
}

void PlanView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    refit();
    if (selected())
        ensureVisible(selected(), 20, 20);
}

void PlanView::wheelEvent(QWheelEvent* event) {
    if (!(event->modifiers() & Qt::ControlModifier))
        return QGraphicsView::wheelEvent(event);
    setTransformationAnchor(AnchorUnderMouse);
    zoomBy(std::pow(1.0015, event->angleDelta().y()));
    setTransformationAnchor(AnchorViewCenter);
}

void PlanView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Down:
    case Qt::Key_Right: return select(selectedIndex() + 1);
    case Qt::Key_Up:
    case Qt::Key_Left: return select(selectedIndex() - 1);
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomIn();
    case Qt::Key_Minus: return zoomOut();
    case Qt::Key_0: return fit();
    case Qt::Key_Return:
    case Qt::Key_Enter: return openSelected();
    case Qt::Key_Escape: return scene_.clearSelection();
    default: QGraphicsView::keyPressEvent(event);
    }
}

void PlanView::mousePressEvent(QMouseEvent* event) {
    const QPointF point = mapToScene(event->pos());
    for (const PlanGraph::Stage& stage : graph_.stages)
        if (event->button() == Qt::LeftButton && stage.foldable && stage.box.contains(point) &&
            point.y() < stage.box.top() + PlanGraph::titleHeight)
            return emit foldToggled(stage.name);
    QGraphicsView::mousePressEvent(event);
}

// The first click may have opened the details and moved the plan, so the second is not aimed anew.
void PlanView::mouseDoubleClickEvent(QMouseEvent* /*event*/) { openSelected(); }

void PlanView::openSelected() {
    if (const NodeItem* item = selected(); item && !item->node.loads.empty())
        emit shuffleOpened(item->stage.name);
}

} // namespace skep::ui
