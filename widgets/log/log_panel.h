#pragma once

#include "widgets/common/parts.h"
#include "widgets/session/async_session.h"

#include <QTimer>

#include <deque>

namespace skep::ui {

/// The latest lines of the session's log.
class LogPanel : public HintedPanel {
    Q_OBJECT

public:
    LogPanel();

    void add(const QString& line, Severity severity);

private:
    void flush();

    QPlainTextEdit* text_;
    std::deque<std::pair<QString, Severity>> waiting_;
    QTimer flusher_; // a long script logs faster than text can be laid out line by line
};

} // namespace skep::ui
