#pragma once

#include "widgets/common/saving.h"
#include "widgets/plan/plan_items.h"

#include <QGraphicsView>

namespace skep::ui {

/// Draws a plan, with zoom, search and a selection that the arrow keys move.
class PlanView : public QGraphicsView {
    Q_OBJECT

public:
    PlanView();
    ~PlanView() override;

    /// Keeps the zoom, as suits the same plan with a stage folded.
    void setGraph(PlanGraph graph);

    /// Shows as much as stays readable, around the skewed shuffle or from the start.
    void startOver();

    const PlanGraph& graph() const { return graph_; }
    const NodeItem* selected() const;

    void zoomIn() { zoomBy(1.25); }
    void zoomOut() { zoomBy(0.8); }
    void fit();

    /// Selects the next operator whose text holds `text`. False if there is none.
    bool find(const QString& text, bool skipSelected);

    Picture picture();

signals:
    void selectionChanged();
    void shuffleOpened(const QString& stage);
    void foldToggled(const QString& stage);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void zoomBy(double factor);
    void setZoom(double zoom);
    void refit();
    int selectedIndex() const;
    void select(int index);
    void openSelected();

    PlanGraph graph_;
    QGraphicsScene scene_;
    std::vector<NodeItem*> nodes_;
    std::optional<double> leastZoom_; // while the plan follows the view's size
};

} // namespace skep::ui
