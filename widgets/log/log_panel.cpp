#include "widgets/log/log_panel.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QSyntaxHighlighter>

namespace skep::ui {
namespace {

constexpr int mostLines = 5000;
constexpr int longestLine = 2000;

/// Colours a line by the severity that it keeps as its state, so that a change of theme recolours it.
class SeverityColors : public QSyntaxHighlighter {
public:
    explicit SeverityColors(QTextDocument* document) : QSyntaxHighlighter(document) {
        connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& text) override {
        constexpr ColorRole roles[] = {&Colors::muted, &Colors::text, &Colors::variable, &Colors::error};
        setFormat(0, text.size(), colors().*roles[std::max(currentBlockState(), 0)]);
    }
};

} // namespace

LogPanel::LogPanel() : text_(codeView(tr("Log"))) {
    text_->setMaximumBlockCount(mostLines);
    new SeverityColors(text_->document());
    stack(content(), {text_}, text_);
    setFocusProxy(text_);
    showHint(tr("Run a statement to see its jobs, timings and warnings."));
    flusher_.setSingleShot(true);
    flusher_.setInterval(50);
    connect(&flusher_, &QTimer::timeout, this, &LogPanel::flush);
}

void LogPanel::add(const QString& line, Severity severity) {
    if (severity == Severity::Statement) {
        waiting_.emplace_back("> " + oneLine(line.simplified(), longestLine), severity);
    } else {
        for (const QString& part : line.split('\n'))
            waiting_.emplace_back(
                oneLine(severity == Severity::Warning ? tr("WARNING: %1").arg(part) : part, longestLine),
                severity);
    }
    while (waiting_.size() > mostLines)
        waiting_.pop_front();
    if (!flusher_.isActive())
        flusher_.start();
}

void LogPanel::flush() {
    QTextCursor end(text_->document());
    end.movePosition(QTextCursor::End);
    end.beginEditBlock();
    for (const auto& [line, severity] : std::exchange(waiting_, {})) {
        if (!end.atStart())
            end.insertBlock();
        end.block().setUserState(static_cast<int>(severity));
        end.insertText(line);
    }
    end.endEditBlock();
    text_->moveCursor(QTextCursor::End);
    showContent();
}

} // namespace skep::ui
