#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QToolBar>

namespace skep::ui {

class EditorTabs;

/// Finds and replaces plain text in the current script.
class FindBar : public QToolBar {
    Q_OBJECT

public:
    explicit FindBar(EditorTabs& tabs);

    void open();
    void findNext() { find(true, false); }
    void findPrevious() { find(false, false); }
    void replaceOne();
    void replaceAll();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void find(bool forward, bool fromSelectionStart);
    void leave();

    EditorTabs& tabs_;
    QLineEdit* wanted_;
    QLineEdit* replacement_;
    QAction* matchCase_;
    QLabel* note_;
};

} // namespace skep::ui
