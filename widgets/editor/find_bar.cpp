#include "widgets/editor/find_bar.h"

#include "widgets/common/parts.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/editor/editor_tabs.h"

#include <QKeyEvent>

namespace skep::ui {

using Sci = QsciScintilla;

FindBar::FindBar(EditorTabs& tabs)
    : tabs_(tabs), wanted_(searchField(tr("Find"))), replacement_(new QLineEdit), note_(stretchingNote()) {
    setIconSize({16, 16});
    replacement_->setPlaceholderText(tr("Replace with"));
    replacement_->setAccessibleName(replacement_->placeholderText());
    addWidget(wanted_);
    addAction(themedIcon("up"), tr("Find previous"), this, &FindBar::findPrevious);
    addAction(themedIcon("down"), tr("Find next"), this, &FindBar::findNext);
    matchCase_ = addAction(tr("Match case"));
    matchCase_->setCheckable(true);
    addSeparator();
    addWidget(replacement_);
    addAction(tr("Replace"), this, &FindBar::replaceOne);
    addAction(tr("Replace all"), this, &FindBar::replaceAll);
    addWidget(note_);
    addAction(themedIcon("close"), tr("Close"), this, &FindBar::leave);
    connect(wanted_, &QLineEdit::textEdited, this, [this] { find(true, true); });
    connect(wanted_, &QLineEdit::returnPressed, this, &FindBar::findNext);
    connect(replacement_, &QLineEdit::returnPressed, this, &FindBar::replaceOne);
    hide();
}

void FindBar::open() {
    if (const QString selected = tabs_.editor()->selectedText();
        !selected.isEmpty() && !selected.contains('\n'))
        wanted_->setText(selected);
    note_->clear();
    show();
    wanted_->setFocus();
    wanted_->selectAll();
}

void FindBar::leave() {
    hide();
    tabs_.editor()->setFocus();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        leave();
    else
        QToolBar::keyPressEvent(event);
}

void FindBar::find(bool forward, bool fromSelectionStart) {
    ScriptEditor& editor = *tabs_.editor();
    int line = 0;
    int index = 0;
    const auto edge = forward && !fromSelectionStart ? Sci::SCI_GETSELECTIONEND : Sci::SCI_GETSELECTIONSTART;
    editor.lineIndexFromPosition(editor.SendScintilla(edge), &line, &index);
    const bool found =
        editor.findFirst(wanted_->text(), false, matchCase_->isChecked(), false, true, forward, line, index);
    note_->setText(found || wanted_->text().isEmpty() ? QString() : tr("Not found"));
}

void FindBar::replaceOne() {
    ScriptEditor& editor = *tabs_.editor();
    const auto sensitivity = matchCase_->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
    if (editor.hasSelectedText() && editor.selectedText().compare(wanted_->text(), sensitivity) == 0)
        editor.replaceSelectedText(replacement_->text());
    findNext();
}

void FindBar::replaceAll() {
    ScriptEditor& editor = *tabs_.editor();
    const QByteArray wanted = wanted_->text().toUtf8();
    const QByteArray replacement = replacement_->text().toUtf8();
    uint64_t count = 0;
    editor.SendScintilla(Sci::SCI_SETSEARCHFLAGS, matchCase_->isChecked() ? Sci::SCFIND_MATCHCASE : 0);
    editor.beginUndoAction();
    for (long from = 0; !wanted.isEmpty(); ++count) {
        editor.SendScintilla(Sci::SCI_SETTARGETRANGE, from, editor.length());
        if (editor.SendScintilla(Sci::SCI_SEARCHINTARGET, wanted.size(), wanted.constData()) < 0)
            break;
        editor.SendScintilla(Sci::SCI_REPLACETARGET, replacement.size(), replacement.constData());
        from = editor.SendScintilla(Sci::SCI_GETTARGETEND);
    }
    editor.endUndoAction();
    note_->setText(tr("%1 replaced").arg(countText(count)));
}

} // namespace skep::ui
