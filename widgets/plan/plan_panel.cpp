#include "widgets/plan/plan_panel.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/plan/plan_view.h"

namespace skep::ui {
namespace {

/// What an operator does, in plain words, by the start of Hive's name for it.
QString purposeOf(const QString& name) {
    const std::pair<const char*, QString> purposes[] = {
        {"TableScan", PlanPanel::tr("Reads a table's files, or the rows that an earlier stage wrote.")},
        {"Filter", PlanPanel::tr("Keeps the rows for which its predicate is true.")},
        {"Select", PlanPanel::tr("Computes the columns that later operators need, and drops the rest.")},
        {"Group By",
         PlanPanel::tr(
             "Merges the rows of each key. On the map side it shrinks what the shuffle must carry.")},
        {"Reduce Output",
         PlanPanel::tr("Hands rows to the shuffle. Its partition columns choose each row's reducer.")},
        {"Shuffle",
         PlanPanel::tr(
             "Carries the mappers' rows to the reducers. The job lasts as long as its busiest reducer.")},
        {"Join",
         PlanPanel::tr(
             "Joins the rows of each key on one reducer, which holds all inputs but the last in memory.")},
        {"Map Join",
         PlanPanel::tr(
             "Joins in the mappers, against small inputs held in memory. No shuffle, so no hot reducer.")},
        {"Sorted Merge",
         PlanPanel::tr("Merges matching buckets that are sorted on the key, with no shuffle.")},
        {"HashTable",
         PlanPanel::tr("Builds the table of a small input that each mapper of a map join will load.")},
        {"File Output", PlanPanel::tr("Writes the rows, for a later stage, a table or the result.")},
        {"Limit", PlanPanel::tr("Passes on only the first rows.")},
        {"Union", PlanPanel::tr("Passes on the rows of all its inputs.")},
        {"PTF", PlanPanel::tr("Computes window functions over each sorted partition.")},
        {"UDTF", PlanPanel::tr("Turns each row into any number of rows.")},
        {"Transform", PlanPanel::tr("Pipes the rows through a program.")},
        {"ListSink", PlanPanel::tr("Gives the rows to the client.")},
        {"Fetch", PlanPanel::tr("Gives the rows to the client.")}};
    for (const auto& [start, purpose] : purposes)
        if (name.startsWith(start))
            return purpose;
    return {};
}

QString detailsOf(const PlanGraph::Node& node) {
    const auto escaped = [](const QString& text) { return text.toHtmlEscaped().replace('\n', "<br>"); };
    const auto entry = [&](const QString& name, const QString& value) {
        return value.isEmpty() ? QString()
                               : QString("<p style='margin:8px 0'><span style='color:%1'>%2</span><br>%3</p>")
                                     .arg(colors().muted.name(), escaped(name), escaped(value));
    };
    const QString name = fromUtf8(node.op.name);
    QString html = "<p style='margin:0'><b>" + escaped(name) + "</b><br>" + escaped(purposeOf(name)) + "</p>";
    html += entry(node.isShuffle ? PlanPanel::tr("Balance") : PlanPanel::tr("Why it is here"),
                  fromUtf8(node.op.reason));
    if (!node.loads.empty())
        html += "<p><a href='reducers'>" + escaped(PlanPanel::tr("Open its histogram")) + "</a></p>";
    html += entry(PlanPanel::tr("Rows out"), node.rows ? countText(*node.rows) : QString());
    for (const auto& [attribute, value] : node.op.attributes)
        html += entry(fromUtf8(attribute), fromUtf8(value));
    return html;
}

} // namespace

PlanPanel::PlanPanel()
    : view_(new PlanView),
      text_(codeView(tr("Hive's text of the plan"))),
      details_(new QTextBrowser),
      note_(stretchingNote()) {
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    details_->setAccessibleName(tr("Operator details"));
    details_->setOpenLinks(false);
    details_->document()->setDocumentMargin(10);
    details_->hide();
    auto* forms = new QStackedWidget;
    forms->addWidget(withSidePane(view_, details_, 240));
    forms->addWidget(text_);
    stack(content(), {makeStrip(forms), forms}, forms);
    setFocusProxy(view_);
    showHint(tr("Run a query, or press Ctrl+Shift+E to see Hive's plan for it without running it."));

    connect(view_, &PlanView::selectionChanged, this, &PlanPanel::showDetails);
    connect(&Theme::instance(), &Theme::changed, this, &PlanPanel::showDetails);
    connect(view_, &PlanView::shuffleOpened, this, &PlanPanel::shuffleOpened);
    connect(view_, &PlanView::foldToggled, this, [this](const QString& stage) {
        if (std::erase(folded_, stage.toStdString()) == 0)
            folded_.push_back(stage.toStdString());
        layOut(false);
    });
    connect(details_, &QTextBrowser::anchorClicked, this,
            [this] { emit shuffleOpened(view_->selected()->stage.name); });
}

QToolBar* PlanPanel::makeStrip(QStackedWidget* forms) {
    QComboBox* form = choiceBox(tr("Form of the plan"));
    form->addItems({tr("Graph"), tr("Hive's text")});
    QLineEdit* search = searchField(tr("Find an operator"));
    search->setMaximumWidth(170);
    QToolBar* top = strip();
    top->addWidget(form);
    top->addWidget(note_);
    const QList<QAction*> graphTools{
        top->addWidget(search),
        top->addAction(themedIcon("minus"), tr("Zoom out (-)"), view_, &PlanView::zoomOut),
        top->addAction(themedIcon("plus"), tr("Zoom in (+)"), view_, &PlanView::zoomIn),
        top->addAction(themedIcon("fit"), tr("Fit (0)"), view_, &PlanView::fit),
        top->addAction(themedIcon("export"), tr("Export the plan…"), this,
                       [this] { exportPicture(this, tr("plan"), view_->picture()); })};
    view_->addActions(graphTools.mid(1));
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(form, &QComboBox::currentIndexChanged, this, [forms, graphTools](int index) {
        forms->setCurrentIndex(index);
        for (QAction* tool : graphTools)
            tool->setVisible(index == 0);
    });
    connect(search, &QLineEdit::textEdited, this, [this](const QString& text) { view_->find(text, false); });
    connect(search, &QLineEdit::returnPressed, this, [this, search] { view_->find(search->text(), true); });
    return top;
}

void PlanPanel::present(const OutcomePtr& outcome) {
    outcome_ = outcome;
    view_->setGraph({});
    if (outcome->report.plan.stages.empty()) {
        layouter_.abandon();
        return showHint(tr("This statement has no plan. Queries and writes have one."));
    }
    const bool counted = !outcome->report.profile.operatorRows.empty();
    note_->setText(counted ? tr("Arrows show counted rows. Select an operator for details.")
                           : tr("Planned with the current settings, and not run."));
    text_->setPlainText(fromUtf8(outcome->report.planText));
    showContent();
    folded_ = outcome->report.profile.skippedStages;
    layOut(true);
}

void PlanPanel::layOut(bool anew) {
    layouter_.replace([this, anew, outcome = outcome_, folded = folded_]() -> Worker::Reply {
        try {
            return [this, anew, graph = layOutPlan(outcome->report.plan, outcome->report.profile, folded)] {
                view_->setGraph(graph);
                if (anew)
                    view_->startOver();
            };
        } catch (const std::exception& error) {
            return [this, cause = fromUtf8(error.what())] {
                note_->setText(tr("Cannot draw the plan: %1").arg(cause));
            };
        }
    });
}

void PlanPanel::showDetails() {
    const NodeItem* item = view_->selected();
    details_->setVisible(item != nullptr);
    if (item)
        details_->setHtml(detailsOf(item->node));
    emit sourceSelected(item ? item->node.op.span : Span());
}

} // namespace skep::ui
