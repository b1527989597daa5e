#pragma once

#include "widgets/session/async_session.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>

namespace skep::ui {

/// A line of news, and while the session is busy, its progress and how long it has taken.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(const AsyncSession& session);

    void say(const QString& text);

private:
    void showBusy(bool busy);
    void showProgress(const Progress& progress);

    QLabel* text_;
    QLabel* clock_;
    QProgressBar* bar_;
    QElapsedTimer elapsed_;
    QTimer ticker_;
};

} // namespace skep::ui
