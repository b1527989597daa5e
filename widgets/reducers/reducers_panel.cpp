#include "widgets/reducers/reducers_panel.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/reducers/histogram.h"

#include <QHeaderView>

namespace skep::ui {

ReducersPanel::ReducersPanel()
    : stage_(choiceBox(tr("Stage"))),
      measure_(choiceBox(tr("Measure"))),
      keyScope_(choiceBox(tr("Keys to list"))),
      headline_(paragraph("headline")),
      explanation_(paragraph("explanation")),
      histogram_(new Histogram) {
    measure_->addItems(
        {tr("Rows per reducer"), tr("Keys per reducer"), tr("Bytes per reducer"), tr("Rows per mapper")});
    QToolBar* top = strip();
    top->addWidget(stage_);
    top->addWidget(measure_);
    top->addWidget(stretchingNote());
    top->addAction(themedIcon("export"), tr("Export the chart…"), this,
                   [this] { exportPicture(this, tr("reducers"), picture()); });
    histogram_->addAction(top->actions().last());
    histogram_->setContextMenuPolicy(Qt::ActionsContextMenu);
    sheet_ = stack(new QWidget, {headline_, explanation_, histogram_}, histogram_);
    sheet_->setObjectName("sheet");

    keyScope_->addItems({QString(), tr("Keys of the whole shuffle")});
    keyScope_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    QToolBar* keysTop = strip();
    keysTop->addWidget(keyScope_);
    QTreeView* list = plainTree(tr("Keys"), &keys_);
    list->setRootIsDecorated(false);
    list->setHeaderHidden(false);
    list->setObjectName("padded");
    for (const int column : {1, 2})
        list->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    keyPane_ = stack(new QWidget, {keysTop, list}, list);

    QSplitter* body = withSidePane(stack(new QWidget, {top, sheet_}, sheet_), keyPane_, 220);
    stack(content(), {body}, body);
    setFocusProxy(histogram_);
    showHint(tr("Run a query with GROUP BY, DISTINCT or a join to see how many rows each reducer gets."));

    connect(stage_, &QComboBox::currentIndexChanged, this, &ReducersPanel::showChart);
    connect(measure_, &QComboBox::currentIndexChanged, this, &ReducersPanel::showChart);
    connect(keyScope_, &QComboBox::currentIndexChanged, this, &ReducersPanel::showKeys);
    connect(histogram_, &Histogram::taskSelected, this, [this](int task) {
        keyScope_->setItemText(0, tr("Keys of reducer %1").arg(task));
        keyScope_->setCurrentIndex(0);
        showKeys();
    });
}

void ReducersPanel::present(const Outcome& outcome) {
    if (!outcome.ran)
        return showHint(
            tr("Rows per reducer are counted, never estimated. Press Ctrl+Enter to run the statement."));
    if (outcome.report.profile.stages.empty())
        return showHint(
            tr("This statement ran no job, so it has no reducers. Try GROUP BY, DISTINCT or a join."));
    profile_ = outcome.report.profile;
    const QSignalBlocker quietStage(stage_);
    const QSignalBlocker quietMeasure(measure_);
    stage_->clear();
    const StageProfile* firstSkewed = skewedStage(profile_);
    int opening = -1;
    for (const StageProfile& stage : profile_.stages) {
        const QString name = fromUtf8(stage.name);
        const bool skewed = Balance(stage).isSkewed();
        if (&stage == firstSkewed || (opening < 0 && !stage.reducers.empty()))
            opening = stage_->count();
        const QString place =
            tr("%1 (job %2 of %3)").arg(name).arg(stage_->count() + 1).arg(profile_.stages.size());
        stage_->addItem(themedIcon("bars", skewed ? &Colors::skew : &Colors::faint),
                        profile_.stages.size() > 1 ? place : name, name);
    }
    stage_->setCurrentIndex(std::max(opening, 0));
    showChart();
    showContent();
}

void ReducersPanel::showStage(const QString& name) {
    if (const int index = stage_->findData(name); index >= 0)
        stage_->setCurrentIndex(index);
}

void ReducersPanel::showChart() {
    const StageProfile& stage = profile_.stages[stage_->currentIndex()];
    const bool mapOnly = stage.reducers.empty();
    const Balance balance(stage,
                          mapOnly ? Measure::MapperRows : static_cast<Measure>(measure_->currentIndex()));
    measure_->setEnabled(!mapOnly);
    headline_->setText(balance.headline());
    explanation_->setText(mapOnly
                              ? tr("This job has no shuffle and no reducers. %1").arg(balance.explanation())
                              : balance.explanation());
    keyPane_->setVisible(balance.measure() != Measure::MapperRows && !stage.keyColumns.empty());
    histogram_->setBalance(balance);
}

void ReducersPanel::showKeys() {
    const std::span reducers = histogram_->balance().stage().reducers;
    if (histogram_->balance().measure() != Measure::MapperRows && !reducers.empty())
        keys_.setReducers(keyScope_->currentIndex() == 0 ? reducers.subspan(histogram_->selected(), 1)
                                                         : reducers);
}

Picture ReducersPanel::picture() const {
    return {sheet_->size(), [this](QPainter& painter) { sheet_->render(&painter); }};
}

} // namespace skep::ui
