#pragma once

#include "widgets/common/worker.h"
#include "widgets/results/result_view.h"

#include <QAbstractTableModel>

namespace skep::ui {

/// A result as a grid. Cells become text only when they are shown; sorting and filtering run in the
/// background.
class ResultModel : public QAbstractTableModel {
    Q_OBJECT

public:
    ~ResultModel() override { stop_.request_stop(); }

    void setResult(const ResultPtr& result);
    const ResultView& view() const { return view_; }

    /// A negative column restores the result's own order.
    void sort(int column, Qt::SortOrder order) override;
    void setFilter(const QString& text);

    /// How many rows there are, and how many of them are shown.
    QString summary() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    void rearrange();
    void show(ResultView view);

    ResultView view_;
    Arrangement arrangement_;
    std::stop_source stop_;
    Worker arranger_;
};

} // namespace skep::ui
