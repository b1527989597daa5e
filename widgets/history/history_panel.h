#pragma once

#include "widgets/common/parts.h"
#include "widgets/history/history_model.h"

namespace skep::ui {

class HistoryPanel : public HintedPanel {
    Q_OBJECT

public:
    HistoryPanel();

    void add(const OutcomePtr& outcome);

signals:
    void chosen(const skep::ui::OutcomePtr& outcome);
    void reopened(const QString& script);

private:
    HistoryModel model_;
    QTreeView* list_;
    bool adding_ = false;
};

} // namespace skep::ui
