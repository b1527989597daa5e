#pragma once

#include "widgets/common/parts.h"
#include "widgets/common/worker.h"
#include "widgets/session/outcome.h"

#include <QTextBrowser>

namespace skep::ui {

class PlanView;

/// A plan as a graph or as Hive's text, with the details of the selected operator.
class PlanPanel : public HintedPanel {
    Q_OBJECT

public:
    PlanPanel();

    void present(const OutcomePtr& outcome);
    const OutcomePtr& outcome() const { return outcome_; }

signals:
    /// Where the selected operator comes from in the script; empty when none is selected.
    void sourceSelected(skep::Span span);
    void shuffleOpened(const QString& stage);

private:
    QToolBar* makeStrip(QStackedWidget* forms);
    void layOut(bool anew);
    void showDetails();

    OutcomePtr outcome_;
    std::vector<std::string> folded_;
    PlanView* view_;
    QPlainTextEdit* text_;
    QTextBrowser* details_;
    QLabel* note_;
    Worker layouter_;
};

} // namespace skep::ui
