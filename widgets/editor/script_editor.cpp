#include "widgets/editor/script_editor.h"

#include "sql/parser.h"
#include "widgets/common/parts.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/editor/highlighter.h"
#include "widgets/session/script_picker.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMimeData>
#include <QToolTip>
#include <Qsci/qscicommandset.h>

namespace skep::ui {
namespace {

constexpr int statementMarker = 0;

/// A mistake that more typing at the end would not mend. Variables could hide anything, so they pass.
std::optional<Error> syntaxErrorIn(std::string_view statement) {
    if (statement.find("${") != std::string_view::npos)
        return std::nullopt;
    try {
        sql::parseStatement(statement);
    } catch (const Error& error) {
        if (!error.span.empty() && error.span.end < statement.size())
            return error;
    }
    return std::nullopt;
}

} // namespace

ScriptEditor::ScriptEditor(VocabularySource vocabulary) : vocabulary_(std::move(vocabulary)) {
    setAccessibleName(tr("Script"));
    setUtf8(true);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(2);
    setBraceMatching(SloppyBraceMatch);
    setCaretLineVisible(true);
    setExtraAscent(1);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, 3);
    SendScintilla(SCI_SETMARGINLEFT, 0UL, 8);
    markerDefine(FullRectangle, statementMarker);
    indicatorDefine(SquigglePixmapIndicator, ProblemMark);
    indicatorDefine(RoundBoxIndicator, SourceMark);
    for (const QKeyCombination key : {Qt::CTRL | Qt::Key_Slash, Qt::CTRL | Qt::Key_T, Qt::CTRL | Qt::Key_L})
        if (QsciCommand* command = standardCommands()->boundTo(key.toCombined()))
            command->setKey(0);
    setUpCompleter();

    cursorRests_.setInterval(30);
    typingRests_.setInterval(700);
    for (QTimer* timer : {&cursorRests_, &typingRests_}) {
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, &ScriptEditor::examine);
    }
    connect(this, &QsciScintilla::cursorPositionChanged, this, [this] { cursorRests_.start(); });
    connect(this, &QsciScintilla::textChanged, this, [this] {
        clearProblem();
        mark(SourceMark, {});
        examiner_.abandon();
        unchecked_ = true;
        typingRests_.start();
    });
    connect(this, &QsciScintilla::linesChanged, this, &ScriptEditor::fitMargin);
    connect(this, &QsciScintilla::SCN_ZOOM, this, &ScriptEditor::fitMargin);
    connect(this, &QsciScintilla::SCN_STYLENEEDED, this, [this](int end) { highlight(*this, end); });
    connect(&Theme::instance(), &Theme::changed, this, &ScriptEditor::restyle);
    restyle();
}

void ScriptEditor::restyle() {
    defineTextStyles(*this);
    setMarginsBackgroundColor(colors().base);
    setMarginsForegroundColor(colors().faint);
    setCaretForegroundColor(colors().text);
    setCaretLineBackgroundColor(colors().window);
    setSelectionBackgroundColor(colors().selection);
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(colors().selection);
    setMatchedBraceForegroundColor(colors().text);
    setUnmatchedBraceForegroundColor(colors().error);
    setMarkerBackgroundColor(colors().primary, statementMarker);
    SendScintilla(SCI_INDICSETFORE, ProblemMark, colors().error);
    SendScintilla(SCI_INDICSETFORE, SourceMark, colors().primary);
    SendScintilla(SCI_INDICSETALPHA, SourceMark, 50);
    fitMargin();
}

void ScriptEditor::fitMargin() { setMarginWidth(0, QString::number(std::max(lines(), 10) * 100)); }

std::string_view ScriptEditor::script() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<size_t>(length())};
}

void ScriptEditor::setScript(const QByteArray& bytes) {
    SendScintilla(SCI_CLEARALL);
    SendScintilla(SCI_APPENDTEXT, bytes.size(), bytes.constData());
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    SendScintilla(SCI_SETSAVEPOINT);
    setEolMode(bytes.contains("\r\n") ? EolWindows : EolUnix);
    cursorRests_.start();
}

Span ScriptEditor::chosenPart() const {
    const Span selection{static_cast<uint32_t>(SendScintilla(SCI_GETSELECTIONSTART)),
                         static_cast<uint32_t>(SendScintilla(SCI_GETSELECTIONEND))};
    return selection.empty() ? statementAt(script(), caret()) : selection;
}

/// Finds the statement at the cursor, and once typing rests, its first mistake.
void ScriptEditor::examine() {
    const bool check = unchecked_ && !typingRests_.isActive();
    examiner_.replace([this, check, text = std::string(script()), position = caret()]() -> Worker::Reply {
        const Span span = statementAt(text, position);
        const auto error =
            check ? syntaxErrorIn(text.substr(span.begin, span.end - span.begin)) : std::nullopt;
        return [this, check, span, error] {
            markStatement(span);
            if (check && std::exchange(unchecked_, false) && error) {
                problem_ = fromUtf8(error->what());
                mark(ProblemMark, {span.begin + error->span.begin, span.begin + error->span.end});
            }
        };
    });
}

void ScriptEditor::markStatement(Span statement) {
    constexpr long linesAround = 300; // more than a screen, and few enough to mark at once
    markerDeleteAll(statementMarker);
    const auto lineOf = [this](long position) { return SendScintilla(SCI_LINEFROMPOSITION, position); };
    const long first = std::max(lineOf(statement.begin), lineOf(caret()) - linesAround);
    const long last = std::min(lineOf(statement.end), first + 2 * linesAround);
    for (long line = first; line <= last && !statement.empty(); ++line)
        markerAdd(line, statementMarker);
}

void ScriptEditor::mark(Mark which, Span span) {
    SendScintilla(SCI_SETINDICATORCURRENT, which);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, length());
    SendScintilla(SCI_INDICATORFILLRANGE, span.begin, span.end - span.begin);
}

QString ScriptEditor::markedText(Mark which) const {
    const long begin =
        SendScintilla(SCI_INDICATORVALUEAT, which, 0L) ? 0 : SendScintilla(SCI_INDICATOREND, which, 0L);
    const bool marked = SendScintilla(SCI_INDICATORVALUEAT, which, begin) != 0;
    return marked ? text(begin, SendScintilla(SCI_INDICATOREND, which, begin)) : QString();
}

void ScriptEditor::reveal(Span span) {
    if (!span.empty())
        SendScintilla(SCI_SCROLLRANGE, span.end, long{span.begin});
}

void ScriptEditor::markProblem(Span span, const QString& message) {
    if (span.empty() && span.begin > 0) // the statement ended too soon
        span.begin = SendScintilla(SCI_POSITIONBEFORE, long{span.end});
    unchecked_ = false;
    problem_ = message;
    mark(ProblemMark, span);
    reveal(span);
}

void ScriptEditor::clearProblem() {
    problem_.clear();
    mark(ProblemMark, {});
}

void ScriptEditor::markSource(Span span) {
    mark(SourceMark, span);
    reveal(span);
}

bool ScriptEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QsciScintilla::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const long position = SendScintilla(SCI_CHARPOSITIONFROMPOINTCLOSE, help->x(), help->y());
    const bool onProblem = position >= 0 && SendScintilla(SCI_INDICATORVALUEAT, ProblemMark, position) != 0;
    QToolTip::showText(help->globalPos(), onProblem ? literalTip(problem_) : QString(), this);
    return true;
}

void ScriptEditor::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls())
        event->ignore(); // files are for the window
    else
        QsciScintilla::dragEnterEvent(event);
}

void ScriptEditor::toggleComment() {
    const long start = SendScintilla(SCI_GETSELECTIONSTART);
    const int first = SendScintilla(SCI_LINEFROMPOSITION, start);
    const int last =
        SendScintilla(SCI_LINEFROMPOSITION, std::max(start, SendScintilla(SCI_GETSELECTIONEND) - 1));
    bool commented = true;
    for (int line = first; line <= last; ++line) {
        const QString code = text(line).trimmed();
        commented = commented && (code.isEmpty() || code.startsWith("--"));
    }
    beginUndoAction();
    for (int line = first; line <= last; ++line) {
        const QString code = text(line).trimmed();
        if (code.isEmpty())
            continue;
        if (commented)
            SendScintilla(SCI_DELETERANGE, SendScintilla(SCI_GETLINEINDENTPOSITION, line),
                          code.startsWith("-- ") ? 3 : 2);
        else
            insertAt("-- ", line, 0);
    }
    endUndoAction();
}

void ScriptEditor::setUpCompleter() {
    suggestions_.setColumnCount(2);
    completer_.setWidget(this);
    completer_.setModel(&suggestions_);
    completer_.setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_.setMaxVisibleItems(10);
    QTreeView* list = plainTree(tr("Completions"), completer_.completionModel());
    list->setObjectName("completions");
    list->setRootIsDecorated(false);
    completer_.setPopup(list);
    connect(&completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            &ScriptEditor::acceptSuggestion);
}

void ScriptEditor::suggest() {
    constexpr int popupWidth = 560;
    const Completions completions = completionsAt(script(), caret(), vocabulary_());
    auto* list = static_cast<QTreeView*>(completer_.popup());
    if (completions.suggestions.empty())
        return list->hide();
    completed_ = completions.replaced;
    suggestions_.setRowCount(0);
    for (const Suggestion& suggestion : completions.suggestions) {
        auto* detail = new QStandardItem(suggestion.detail);
        detail->setForeground(colors().muted);
        suggestions_.appendRow({new QStandardItem(suggestion.text), detail});
    }
    list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    list->header()->setStretchLastSection(true);
    const QPoint corner(SendScintilla(SCI_POINTXFROMPOSITION, 0UL, completed_.begin),
                        SendScintilla(SCI_POINTYFROMPOSITION, 0UL, completed_.begin));
    completer_.complete(QRect(corner, QSize(popupWidth, textHeight(0) + 2)));
    list->setCurrentIndex(completer_.completionModel()->index(0, 0));
}

void ScriptEditor::acceptSuggestion(const QModelIndex& index) {
    SendScintilla(SCI_SETSEL, completed_.begin, completed_.end);
    replaceSelectedText(index.siblingAtColumn(0).data().toString());
}

void ScriptEditor::keyPressEvent(QKeyEvent* event) {
    const bool suggesting = completer_.popup()->isVisible();
    const std::array completerKeys{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Escape};
    if (suggesting && std::ranges::count(completerKeys, event->key()) > 0)
        return event->ignore();
    const QChar typed = event->text().isEmpty() ? QChar() : event->text().front();
    // The shortcut of an action that is disabled must not type its letter.
    const Qt::KeyboardModifiers held = event->modifiers() & (Qt::ControlModifier | Qt::AltModifier);
    if ((held == Qt::ControlModifier || held == Qt::AltModifier) && typed.isPrint() &&
        !standardCommands()->boundTo(event->keyCombination().toCombined()))
        return event->ignore();
    QsciScintilla::keyPressEvent(event);
    if (typed == '.' ||
        (suggesting && (typed.isLetterOrNumber() || typed == '_' || event->key() == Qt::Key_Backspace)))
        suggest();
    else if (event->key() != Qt::Key_Shift)
        completer_.popup()->hide();
}

} // namespace skep::ui
