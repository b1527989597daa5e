#pragma once

#include "widgets/plan/plan_graph.h"

#include <QGraphicsItem>

namespace skep::ui {

/// An operator or a shuffle. It points into the graph, which must outlive it.
class NodeItem : public QGraphicsItem {
public:
    NodeItem(const PlanGraph::Node& node, const PlanGraph::Stage& stage, QGraphicsItem* parent);

    QRectF boundingRect() const override { return node.box.adjusted(-2, -2, 2, 2); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

    const PlanGraph::Node& node;
    const PlanGraph::Stage& stage;
};

/// Adds the graph to the scene, and gives its nodes in reading order.
std::vector<NodeItem*> populate(QGraphicsScene& scene, const PlanGraph& graph);

} // namespace skep::ui
