#pragma once

#include "widgets/reducers/balance.h"

#include <QChartView>

class QValueAxis;

namespace skep::ui {

/// A bar for each task, stacked by its largest keys. Users' text is drawn here and never given to Qt Charts,
/// which would read it as markup.
class Histogram : public QChartView {
    Q_OBJECT

public:
    Histogram();

    /// Selects the busiest task.
    void setBalance(const Balance& balance);
    const Balance& balance() const { return balance_; }

    /// What is written at the hot bar; empty if there is none.
    QString callout() const;

    int selected() const { return selected_; }

signals:
    void taskSelected(int task);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void rebuild();
    void addBars();
    void addNeedles();
    void addMedian();
    void select(int task);
    int taskAt(const QPoint& position) const;
    QRectF barOf(int task) const;

    Balance balance_;
    int selected_ = 0;
    QValueAxis* tasks_;
    QValueAxis* loads_;
};

} // namespace skep::ui
