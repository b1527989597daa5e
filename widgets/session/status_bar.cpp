#include "widgets/session/status_bar.h"

#include "widgets/common/parts.h"
#include "widgets/common/text.h"

namespace skep::ui {

StatusBar::StatusBar(const AsyncSession& session)
    : text_(stretchingNote()), clock_(plainLabel("note")), bar_(new QProgressBar) {
    text_->setObjectName("status");
    bar_->setAccessibleName(tr("Progress"));
    bar_->setTextVisible(false);
    bar_->setFixedWidth(220);
    setSizeGripEnabled(false);
    setContentsMargins(0, 0, 8, 0);
    addPermanentWidget(text_, 1);
    addPermanentWidget(clock_);
    addPermanentWidget(bar_);
    connect(&ticker_, &QTimer::timeout, this,
            [this] { clock_->setText(tr("%1 s").arg(qRound(elapsed_.elapsed() / 1000.0))); });
    connect(&session, &AsyncSession::busyChanged, this, [this, &session] { showBusy(session.isBusy()); });
    connect(&session, &AsyncSession::progressed, this, &StatusBar::showProgress);
}

void StatusBar::say(const QString& text) { text_->setText(oneLine(text, 400)); }

void StatusBar::showBusy(bool busy) {
    bar_->setValue(0);
    bar_->setVisible(busy);
    clock_->clear();
    elapsed_.start();
    busy ? ticker_.start(1000) : ticker_.stop();
}

void StatusBar::showProgress(const Progress& progress) {
    const auto percent = [](double share) { return QString::number(qRound(share * 100)); };
    const QString task = fromUtf8(progress.stage);
    bar_->setValue(qRound((progress.map + progress.reduce) * 50));
    say(task.startsWith("Stage")
            ? tr("%1: map %2%, reduce %3%").arg(task, percent(progress.map), percent(progress.reduce))
            : tr("%1: %2%").arg(task, percent(progress.map)));
}

} // namespace skep::ui
