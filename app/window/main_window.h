#pragma once

#include "widgets/common/commands.h"
#include "window/runner.h"

#include <QComboBox>
#include <QMainWindow>
#include <QSplitter>
#include <QToolButton>

namespace skep::ui {

class CatalogPanel;
class FindBar;
class HistoryPanel;
class SettingsPanel;

/// Call it before the first window is made.
void applySavedTheme();

/// Arranges the panels and connects them. The session must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(AsyncSession& session, Options options);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addDock(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void arrangePanels();
    void addToolBar();
    void addStatusBar();
    void connectPanels();
    void restoreLayout();
    void showSessionState();
    void openWarehouse(const std::string& folder);
    void showWarehouse(const Options& options);
    void import(const QString& path);

    // In menus.cpp.
    void addFileMenu();
    void addEditMenu();
    void addRunMenu();
    void addWarehouseMenu();
    void addViewMenu();

    AsyncSession& session_;
    Options options_;
    Commands commands_;
    CatalogPanel* catalog_;
    HistoryPanel* history_;
    SettingsPanel* settings_;
    EditorTabs* editors_;
    FindBar* findBar_;
    OutputTabs* output_;
    QSplitter* splitter_;
    QMenu* warehouseMenu_ = nullptr;
    QToolButton* warehouse_;
    QComboBox* database_;
    QByteArray firstLayout_;
    Runner runner_;
};

} // namespace skep::ui
