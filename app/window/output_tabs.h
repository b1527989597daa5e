#pragma once

#include "widgets/log/log_panel.h"
#include "widgets/plan/plan_panel.h"
#include "widgets/reducers/reducers_panel.h"
#include "widgets/results/results_panel.h"

#include <QTabWidget>

namespace skep::ui {

/// The panels that show one statement's outcome, under a banner for a failure.
class OutputTabs : public QWidget {
    Q_OBJECT

public:
    OutputTabs();

    /// Stays on the current tab if that has something to show.
    void present(const OutcomePtr& outcome);
    void showPanel(QWidget* panel) { tabs_->setCurrentWidget(panel); }

    /// Empty text takes the banner away.
    void showFailure(const QString& text);

    ResultsPanel* const results = new ResultsPanel;
    PlanPanel* const plan = new PlanPanel;
    ReducersPanel* const reducers = new ReducersPanel;
    LogPanel* const log = new LogPanel;

private:
    void markSkew(bool skewed);

    QLabel* failure_;
    QTabWidget* tabs_;
};

} // namespace skep::ui
