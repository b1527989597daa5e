#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/editor/find_bar.h"
#include "window/main_window.h"
#include "window/output_tabs.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QFileDialog>
#include <QSettings>

namespace skep::ui {
namespace {

Theme::Mode savedTheme() { return static_cast<Theme::Mode>(QSettings().value("theme").toInt()); }

} // namespace

void applySavedTheme() { Theme::instance().apply(savedTheme()); }

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    commands_.add(menu, "new", tr("&New script"), QKeySequence::New, [this] { editors_->openNew(); });
    commands_.add(menu, "open", tr("&Open a script…"), QKeySequence::Open,
                  [this] { editors_->openChosenFiles(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : EditorTabs::recentFiles())
            recent->addAction(oneLine(path, 200).replace('&', "&&"), this,
                              [this, path] { editors_->openFile(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    commands_.add(menu, "examples", tr("Open the &examples"), {}, [this] { editors_->openExamples(); });
    menu->addSeparator();
    commands_.add(menu, "save", tr("&Save"), QKeySequence::Save, [this] { editors_->save(); });
    commands_.add(menu, "saveAs", tr("Save &as…"), tr("Ctrl+Shift+S"), [this] { editors_->saveAs(); });
    commands_.add(menu, "close", tr("&Close the script"), tr("Ctrl+W"),
                  [this] { editors_->closeTab(editors_->currentIndex()); });
    menu->addSeparator();
    commands_.add(menu, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    commands_.add(menu, "undo", tr("&Undo"), QKeySequence::Undo, [this] { editors_->editor()->undo(); });
    commands_.add(menu, "redo", tr("&Redo"), tr("Ctrl+Shift+Z"), [this] { editors_->editor()->redo(); });
    menu->addSeparator();
    commands_.add(menu, "find", tr("&Find and replace"), QKeySequence::Find, [this] { findBar_->open(); });
    commands_.add(menu, "findNext", tr("Find &next"), tr("F3"), [this] { findBar_->findNext(); });
    commands_.add(menu, "findPrevious", tr("Find &previous"), tr("Shift+F3"),
                  [this] { findBar_->findPrevious(); });
    menu->addSeparator();
    commands_.add(menu, "comment", tr("&Comment or uncomment"), tr("Ctrl+/"),
                  [this] { editors_->editor()->toggleComment(); });
    commands_.add(menu, "complete", tr("Complete the &word"), tr("Ctrl+Space"),
                  [this] { editors_->editor()->suggest(); });
}

void MainWindow::addRunMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Run"));
    QAction* run = commands_.add(menu, "run", tr("&Run"), tr("Ctrl+Return"),
                                 [this] { runner_.runChosen(AsyncSession::Mode::Run); });
    run->setShortcuts({run->shortcut(), tr("Ctrl+Enter")});
    run->setToolTip(tr("Run the selection, or the statement at the cursor (Ctrl+Enter)"));
    run->setIcon(themedIcon("run", &Colors::success));
    commands_.add(menu, "runScript", tr("Run &script"), tr("Alt+X"), [this] { runner_.runScript(); })
        ->setIcon(themedIcon("run-script", &Colors::success));
    commands_
        .add(menu, "explain", tr("&Explain"), tr("Ctrl+Shift+E"),
             [this] { runner_.runChosen(AsyncSession::Mode::Explain); })
        ->setIcon(themedIcon("plan", &Colors::primary));
    commands_.add(menu, "stop", tr("S&top"), tr("Ctrl+."), [this] { session_.stop(); })
        ->setIcon(themedIcon("stop", &Colors::error));
}

void MainWindow::addWarehouseMenu() {
    QMenu* menu = warehouseMenu_ = menuBar()->addMenu(tr("&Warehouse"));
    commands_.add(menu, "sample", tr("Open the &sample warehouse"), {},
                  [this] { openWarehouse(sampleFolder()); });
    commands_.add(menu, "ownWarehouse", tr("Open &my warehouse"), {},
                  [this] { openWarehouse(defaultWarehouse()); });
    commands_.add(menu, "otherWarehouse", tr("Open or create a warehouse in a &folder…"), {}, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this); !folder.isEmpty())
            openWarehouse(folder.toStdString());
    });
    menu->addSeparator();
    commands_.add(menu, "importFile", tr("&Import a file as a table…"), tr("Ctrl+I"),
                  [this] { import(QFileDialog::getOpenFileName(this)); });
    commands_.add(menu, "importFolder", tr("Import a folder as a &table…"), {},
                  [this] { import(QFileDialog::getExistingDirectory(this)); });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    commands_.add(menu, "palette", tr("&Command palette"), tr("Ctrl+Shift+P"),
                  [this] { commands_.showPalette(); });
    menu->addSeparator();
    commands_.add(menu, "showEditor", tr("Go to the editor"), tr("Alt+0"),
                  [this] { editors_->editor()->setFocus(); });
    int number = 0;
    const auto addGoTo = [&](const QString& id, const QString& title, QWidget* panel,
                             const std::function<void()>& reveal) {
        commands_.add(menu, id, tr("Go to %1").arg(title), tr("Alt+%1").arg(++number), [panel, reveal] {
            reveal();
            panel->setFocus();
        });
    };
    const std::tuple<const char*, QString, QWidget*> outputs[] = {
        {"showResults", tr("Results"), output_->results},
        {"showPlan", tr("Plan"), output_->plan},
        {"showReducers", tr("Reducers"), output_->reducers},
        {"showLog", tr("Log"), output_->log}};
    for (const auto& [id, title, panel] : outputs)
        addGoTo(id, title, panel, std::bind_front(&OutputTabs::showPanel, output_, panel));
    const QList<QDockWidget*> docks = findChildren<QDockWidget*>();
    for (QDockWidget* dock : docks) {
        addGoTo("show-" + dock->objectName(), dock->windowTitle(), dock->widget(), [dock] {
            dock->show();
            dock->raise();
        });
    }
    menu->addSeparator();
    for (QDockWidget* dock : docks)
        menu->addAction(dock->toggleViewAction());
    commands_.add(menu, "resetLayout", tr("&Reset the layout"), {}, [this] { restoreState(firstLayout_); });
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    const std::tuple<const char*, QString, Theme::Mode> modes[] = {
        {"systemTheme", tr("Theme of the system"), Theme::Mode::System},
        {"lightTheme", tr("Light theme"), Theme::Mode::Light},
        {"darkTheme", tr("Dark theme"), Theme::Mode::Dark}};
    for (const auto& [id, title, mode] : modes) {
        QAction* action = themes->addAction(commands_.add(menu, id, title, {}, [chosen = mode] {
            QSettings().setValue("theme", static_cast<int>(chosen));
            applySavedTheme();
        }));
        action->setCheckable(true);
        action->setChecked(mode == savedTheme());
    }
}

} // namespace skep::ui
