#pragma once

#include "widgets/common/parts.h"
#include "widgets/settings/settings_model.h"

#include <QSortFilterProxyModel>

namespace skep::ui {

class SettingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SettingsPanel(AsyncSession& session);

    SettingsModel& model() { return model_; }

private:
    QToolBar* makeStrip(const AsyncSession& session);
    void unfold();
    void showHelp();

    SettingsModel model_;
    QSortFilterProxyModel matching_;
    QTreeView* tree_;
    QLabel* help_;
    QLabel* refusal_;
};

} // namespace skep::ui
