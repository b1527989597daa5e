#pragma once

#include <QAction>
#include <QMenuBar>

#include <functional>

namespace skep::ui {

/// The one registry of a window's actions: its menus, toolbar, shortcuts and command palette share them.
class Commands : public QObject {
    Q_OBJECT

public:
    explicit Commands(QWidget* window);

    /// `id` becomes the action's object name.
    QAction* add(QMenu* menu, const QString& id, const QString& text, const QKeySequence& shortcut,
                 const std::function<void()>& handler);

    QAction* operator[](const QString& id) const { return findChild<QAction*>(id); }

    /// Lets the user find an action by typing part of its name.
    void showPalette();

private:
    QWidget* window_;
};

} // namespace skep::ui
