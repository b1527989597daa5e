#pragma once

#include "widgets/common/parts.h"
#include "widgets/results/result_model.h"

#include <QTableView>

namespace skep::ui {

QTableView* resultGrid(const QString& purpose, ResultModel& model);

/// Sizes the columns to their first rows.
void fitColumns(QTableView& grid);

class ResultsPanel : public HintedPanel {
    Q_OBJECT

public:
    ResultsPanel();

    void present(const Outcome& outcome);

    /// Writes the rows that the grid shows, in the background. The suffix names the format.
    void exportTo(const QString& path);

signals:
    void exported(const QString& message);

private:
    void addTools(QToolBar* top);
    void showValue();
    void copy();
    void exportChosen();

    ResultModel model_;
    QTableView* grid_;
    QLineEdit* filter_;
    QLabel* summary_;
    QPlainTextEdit* value_;
    Worker writer_;
};

} // namespace skep::ui
