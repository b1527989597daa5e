#include "widgets/results/results_panel.h"

#include "widgets/common/saving.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QHeaderView>

namespace skep::ui {

QTableView* resultGrid(const QString& purpose, ResultModel& model) {
    auto* grid = new QTableView;
    grid->setAccessibleName(purpose);
    grid->setObjectName("padded");
    grid->setModel(&model);
    grid->setWordWrap(false);
    grid->setTabKeyNavigation(false);
    grid->setSelectionMode(QAbstractItemView::ContiguousSelection);
    grid->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    grid->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    grid->verticalHeader()->setDefaultSectionSize(grid->fontMetrics().height() + 8);
    // A highlighted header asks whether its whole column is selected, a row at a time.
    grid->verticalHeader()->setHighlightSections(false);
    grid->horizontalHeader()->setHighlightSections(false);
    return grid;
}

void fitColumns(QTableView& grid) {
    constexpr int padding = 30;
    constexpr int sampledCells = 1500;
    const QAbstractItemModel& model = *grid.model();
    const int sampledRows = std::min(model.rowCount(), 1 + sampledCells / std::max(1, model.columnCount()));
    const int widest = model.columnCount() == 1 ? 900 : 380;
    const auto widthOf = [&](const QVariant& text) {
        return grid.fontMetrics().horizontalAdvance(text.toString());
    };
    for (int column = 0; column < model.columnCount(); ++column) {
        int width = widthOf(model.headerData(column, Qt::Horizontal));
        for (int row = 0; row < sampledRows; ++row)
            width = std::max(width, widthOf(model.index(row, column).data()));
        grid.setColumnWidth(column, std::clamp(width + padding, 80, widest));
    }
}

ResultsPanel::ResultsPanel()
    : grid_(resultGrid(tr("Results"), model_)),
      filter_(searchField(tr("Filter rows"))),
      summary_(stretchingNote()),
      value_(codeView(tr("Whole value"))) {
    grid_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QHeaderView* header = grid_->horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    disconnect(header, &QHeaderView::sectionPressed, grid_, nullptr); // a click sorts, and selects nothing
    value_->hide();
    filter_->setMaximumWidth(200);

    QToolBar* top = strip();
    top->addWidget(filter_);
    top->addWidget(summary_);
    addTools(top);
    QSplitter* body = withSidePane(grid_, value_, 280);
    stack(content(), {top, body}, body);
    setFocusProxy(grid_);
    showHint(tr("Put the cursor in a statement and press Ctrl+Enter to see its rows."));

    connect(header, &QHeaderView::sortIndicatorChanged, &model_, &ResultModel::sort);
    connect(filter_, &QLineEdit::textChanged, &model_, &ResultModel::setFilter);
    connect(grid_->selectionModel(), &QItemSelectionModel::currentChanged, this, &ResultsPanel::showValue);
    connect(&model_, &ResultModel::modelReset, this, [this] {
        summary_->setText(model_.summary());
        showValue();
    });
}

void ResultsPanel::addTools(QToolBar* top) {
    QAction* whole = top->addAction(themedIcon("view"), tr("Show the whole value"));
    whole->setCheckable(true);
    connect(whole, &QAction::toggled, this, [this](bool shown) {
        value_->setVisible(shown);
        showValue();
    });
    connect(grid_, &QTableView::activated, whole, [whole] { whole->setChecked(true); });
    QAction* copying = top->addAction(themedIcon("copy"), tr("Copy"), this, &ResultsPanel::copy);
    grid_->addActions(
        {whole, copying,
         top->addAction(themedIcon("export"), tr("Export rows…"), this, &ResultsPanel::exportChosen)});
    copying->setShortcut(QKeySequence::Copy);
    copying->setShortcutContext(Qt::WidgetShortcut);
}

void ResultsPanel::present(const Outcome& outcome) {
    model_.setResult(outcome.result);
    filter_->clear();
    grid_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    if (outcome.released)
        return showHint(tr(
            "These rows were let go to make room for newer results. Run the statement again to see them."));
    if (!outcome.ran)
        return showHint(tr("This statement was planned and not run. Press Ctrl+Enter to run it."));
    if (!outcome.result)
        return showHint(tr("The statement succeeded. It returns no rows."));
    fitColumns(*grid_);
    grid_->scrollToTop();
    showContent();
}

void ResultsPanel::showValue() {
    constexpr size_t shownBytes = 200'000;
    const QModelIndex cell = grid_->currentIndex();
    if (value_->isHidden() || !cell.isValid())
        return value_->clear();
    const std::string text = model_.view().text(cell.row(), cell.column());
    const std::string start = text.substr(0, shownBytes);
    const bool nested = model_.view().field(cell.column()).type.isNested();
    const QString rest = tr("\n\n… The first %1 of %2. Copy the cell for all of it.")
                             .arg(bytesText(shownBytes), bytesText(text.size()));
    value_->setPlainText(fromUtf8(nested ? indented(start) : start) +
                         (text.size() > shownBytes ? rest : QString()));
}

void ResultsPanel::copy() {
    const QItemSelection selection = grid_->selectionModel()->selection();
    QRect cells = selection.isEmpty() ? QRect(0, 0, model_.columnCount(), model_.rowCount()) : QRect();
    for (const QItemSelectionRange& range : selection)
        cells |= QRect(range.left(), range.top(), range.width(), range.height());
    writer_.enqueue([view = model_.view(), cells]() -> Worker::Reply {
        return [text = copyText(view, cells)] { QApplication::clipboard()->setText(text); };
    });
}

void ResultsPanel::exportChosen() {
    const QString path = askSavePath(this, tr("result"), {"CSV (*.csv)", "TSV (*.tsv)", "JSON (*.json)"});
    if (!path.isEmpty())
        exportTo(path);
}

void ResultsPanel::exportTo(const QString& path) {
    const QMap<QString, ExportFormat> formats{
        {"csv", ExportFormat::Csv}, {"tsv", ExportFormat::Tsv}, {"json", ExportFormat::Json}};
    const auto format = formats.find(QFileInfo(path).suffix().toLower());
    if (format == formats.end())
        return complain(this, tr("Cannot write %1: the name must end in .csv, .tsv or .json.").arg(path));
    writer_.enqueue([this, path, format = *format, view = model_.view()]() -> Worker::Reply {
        const QString problem = saveFile(path, [&](QIODevice& file) { exportRows(file, view, format); });
        return [this, path, view, problem] {
            if (!problem.isEmpty())
                return complain(this, problem);
            if (view.result && view.result->kept() < view.result->total())
                complain(this, tr("%1 holds only rows that the grid kept: %2 of %3. To write them all, use "
                                  "INSERT OVERWRITE "
                                  "DIRECTORY or skep -e.")
                                   .arg(path, countText(view.rows()), rowsText(view.result->total())));
            emit exported(tr("Wrote %1 to %2").arg(rowsText(view.rows()), path));
        };
    });
}

} // namespace skep::ui
