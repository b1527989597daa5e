#include "window/main_window.h"

#include "widgets/catalog/catalog_panel.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/editor/find_bar.h"
#include "widgets/history/history_panel.h"
#include "widgets/import/import_dialog.h"
#include "widgets/session/status_bar.h"
#include "widgets/settings/settings_panel.h"
#include "window/output_tabs.h"

#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace skep::ui {

MainWindow::MainWindow(AsyncSession& session, Options options)
    : session_(session),
      options_(std::move(options)),
      commands_(this),
      catalog_(new CatalogPanel(session)),
      history_(new HistoryPanel),
      settings_(new SettingsPanel(session)),
      editors_(new EditorTabs(fromUtf8(dataFolder() + "/drafts"), [this] { return catalog_->vocabulary(); })),
      findBar_(new FindBar(*editors_)),
      output_(new OutputTabs),
      splitter_(new QSplitter(Qt::Vertical)),
      warehouse_(new QToolButton),
      database_(choiceBox(tr("Database"))),
      runner_(session, *editors_, *output_) {
    arrangePanels();
    addFileMenu();
    addEditMenu();
    addRunMenu();
    addWarehouseMenu();
    addViewMenu();
    addToolBar();
    addStatusBar();
    connectPanels();
    restoreLayout();
    setAcceptDrops(true);
    for (const std::string& path : options_.files)
        editors_->openFile(fromUtf8(path));
    editors_->editor()->setFocus();

    Options first = options_;
    if (!first.warehouseGiven && !first.sample) {
        const QString last = QSettings().value("warehouse").toString();
        first.warehouse = !last.isEmpty() && QDir(last).exists() ? last.toStdString() : sampleFolder();
        first.sample = first.warehouse == sampleFolder();
    }
    runner_.open(first);
}

QDockWidget* MainWindow::addDock(const QString& id, const QString& title, QWidget* panel,
                                 Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(id);
    dock->setTitleBarWidget(plainLabel("dockTitle", title));
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::arrangePanels() {
    splitter_->addWidget(stack(new QWidget, {editors_, findBar_}, editors_));
    splitter_->addWidget(output_);
    splitter_->setChildrenCollapsible(false);
    setCentralWidget(splitter_);
    QDockWidget* catalog = addDock("catalog", tr("Catalog"), catalog_, Qt::LeftDockWidgetArea);
    QDockWidget* history = addDock("history", tr("History"), history_, Qt::LeftDockWidgetArea);
    QDockWidget* settings = addDock("settings", tr("Settings"), settings_, Qt::RightDockWidgetArea);
    resize(QSize(1600, 1000).boundedTo(screen()->availableSize()));
    const int editorShare = height() < 900 ? 440 : 380; // of a thousand; the examples fit either way
    splitter_->setSizes({10 * editorShare, 10 * (1000 - editorShare)});
    resizeDocks({catalog, settings}, {230, 330}, Qt::Horizontal);
    resizeDocks({catalog, history}, {editorShare, 1000 - editorShare}, Qt::Vertical);
}

void MainWindow::addToolBar() {
    QToolBar* bar = QMainWindow::addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->toggleViewAction()->setVisible(false);
    bar->addActions({commands_["run"], commands_["runScript"], commands_["explain"], commands_["stop"]});
    bar->addSeparator();
    warehouse_->setIcon(themedIcon("folder"));
    warehouse_->setText(tr("No warehouse"));
    warehouse_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    warehouse_->setPopupMode(QToolButton::InstantPopup);
    warehouse_->setMenu(warehouseMenu_);
    bar->addWidget(warehouse_);
    bar->addWidget(database_);
    database_->setPlaceholderText(tr("No database"));
    connect(database_, &QComboBox::textActivated, this,
            [this](const QString& name) { runner_.runText("USE " + quotedName(name.toStdString())); });
}

void MainWindow::addStatusBar() {
    auto* status = new StatusBar(session_);
    setStatusBar(status);
    connect(&runner_, &Runner::statusChanged, status, &StatusBar::say);
    connect(output_->results, &ResultsPanel::exported, status, &StatusBar::say);
    connect(editors_, &EditorTabs::warned, status, &StatusBar::say);
}

void MainWindow::connectPanels() {
    const auto present = [this](const OutcomePtr& outcome) {
        output_->present(outcome);
        settings_->model().bringForward(outcome->report.plan);
    };
    connect(&runner_, &Runner::presented, this, present);
    connect(history_, &HistoryPanel::chosen, this, present);
    connect(history_, &HistoryPanel::chosen, this, [this] { output_->showFailure({}); });
    connect(history_, &HistoryPanel::reopened, this, [this](const QString& script) {
        editors_->openNew();
        editors_->editor()->replaceSelectedText(script);
    });
    connect(&session_, &AsyncSession::statementFinished, this, [this](const OutcomePtr& outcome) {
        if (outcome->isShown())
            history_->add(outcome);
    });
    connect(&session_, &AsyncSession::busyChanged, this, &MainWindow::showSessionState);
    connect(&runner_, &Runner::opened, this, &MainWindow::showWarehouse);
    connect(&settings_->model(), &SettingsModel::edited, &runner_, &Runner::replan);
    connect(catalog_, &CatalogPanel::queryRequested, &runner_, &Runner::runText);
    connect(catalog_, &CatalogPanel::insertRequested, this, [this](const QString& text) {
        if (text.isEmpty())
            return;
        editors_->editor()->replaceSelectedText(text);
        editors_->editor()->setFocus();
    });
}

void MainWindow::showSessionState() {
    const bool ready = session_.isOpen() && !session_.isBusy();
    for (const char* id : {"run", "runScript", "explain"})
        commands_[id]->setEnabled(ready);
    commands_["stop"]->setEnabled(session_.isBusy());
    for (QAction* action : warehouseMenu_->actions())
        action->setEnabled(!session_.isBusy());
    database_->setEnabled(ready);
    database_->clear();
    for (const std::string& name : session_.databases())
        database_->addItem(themedIcon("database"), fromUtf8(name));
    database_->setCurrentText(fromUtf8(session_.database()));
}

void MainWindow::openWarehouse(const std::string& folder) {
    Options options = options_;
    options.warehouse = folder;
    options.sample = folder == sampleFolder();
    options.database = Options().database;
    options.initScripts.clear(); // they were meant for the warehouse that the program started with
    options.warehouseGiven = false;
    runner_.open(options);
}

void MainWindow::showWarehouse(const Options& options) {
    const QDir folder(fromUtf8(options.warehouse));
    const QString name =
        options.sample ? tr("Sample warehouse") : oneLine(QDir(folder.absolutePath()).dirName(), 40);
    warehouse_->setText(QString(name).replace('&', "&&"));
    warehouse_->setToolTip(literalTip(folder.absolutePath()));
    setWindowTitle(name);
    if (!options.warehouseGiven)
        QSettings().setValue("warehouse", folder.absolutePath());
}

void MainWindow::import(const QString& path) {
    if (path.isEmpty())
        return;
    auto* dialog = new ImportDialog(session_, path, this);
    connect(dialog, &ImportDialog::imported, this, [this](const QString& table) {
        QStringList parts;
        for (const QString& part : table.split('.'))
            parts << quotedName(part.toStdString());
        runner_.runText("SELECT * FROM " + parts.join('.') + " LIMIT 100");
    });
    dialog->open();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

/// Scripts are opened, and anything else is offered as a table.
void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        const QString path = url.toLocalFile();
        if (EditorTabs::isScript(path))
            editors_->openFile(path);
        else
            import(path);
    }
}

void MainWindow::restoreLayout() {
    firstLayout_ = saveState();
    const QSettings saved;
    restoreGeometry(saved.value("window/geometry").toByteArray());
    restoreState(saved.value("window/docks").toByteArray());
    splitter_->restoreState(saved.value("window/splitter").toByteArray());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!editors_->putAway())
        return event->ignore();
    session_.stop();
    QSettings saved;
    saved.setValue("window/geometry", saveGeometry());
    saved.setValue("window/docks", saveState());
    saved.setValue("window/splitter", splitter_->saveState());
}

} // namespace skep::ui
