#include "widgets/reducers/histogram.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QBarSet>
#include <QGraphicsLayout>
#include <QKeyEvent>
#include <QLegendMarker>
#include <QLineSeries>
#include <QStackedBarSeries>
#include <QToolTip>
#include <QValueAxis>

#include <cmath>

namespace skep::ui {
namespace {

enum Layer { Hot, Null, FirstKey, NextKeys, Rest, LayerCount };
using Stack = std::array<uint64_t, LayerCount>;

constexpr size_t keysApart = 5;
constexpr size_t mostBars = 200;     // beyond this the tasks are drawn as needles
constexpr size_t mostNeedles = 1009; // and beyond this a needle stands for the busiest of several

double barWidth(size_t bars) { return bars == 1 ? 0.2 : bars < 4 ? 0.45 : bars <= 100 ? 0.72 : 1; }

/// The least of 1, 2, 5, 10, 20... that is at least `step`.
double roundStep(double step) {
    const double power = std::pow(10, std::floor(std::log10(std::max(step, 1.0))));
    return power * (step <= power ? 1 : step <= 2 * power ? 2 : step <= 5 * power ? 5 : 10);
}

Stack stackOf(const Balance& balance, int task) {
    Stack stack{};
    const uint64_t load = balance.loads()[task];
    const bool hot = balance.isSkewed() && task == balance.busiest();
    if (hot && !balance.hotKey()) {
        stack[Hot] = load;
        return stack;
    }
    stack[Rest] = load;
    if (balance.measure() != Measure::Rows)
        return stack;
    const std::vector<KeyCount>& keys = balance.stage().reducers[task].topKeys;
    for (size_t rank = 0; rank < keys.size(); ++rank) {
        const Layer layer = hot && rank == 0    ? Hot
                            : keys[rank].isNull ? Null
                            : rank == 0         ? FirstKey
                            : rank < keysApart  ? NextKeys
                                                : Rest;
        if (keys[rank].rows * 200 < load) // too thin to see
            break;
        stack[layer] += keys[rank].rows;
        stack[Rest] -= keys[rank].rows;
    }
    return stack;
}

void styleAxis(QValueAxis* axis, const QString& title) {
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setLabelFormat("%.0f");
    axis->setTruncateLabels(false);
    axis->setLabelsFont(QFont());
    axis->setLabelsColor(colors().muted);
    axis->setTitleText(title);
    axis->setTitleFont(QFont());
    axis->setTitleBrush(colors().muted);
    axis->setLinePenColor(colors().border);
    axis->setGridLineColor(colors().hover);
}

} // namespace

Histogram::Histogram() : tasks_(new QValueAxis), loads_(new QValueAxis) {
    setAccessibleName(tr("Histogram"));
    setRenderHint(QPainter::Antialiasing);
    setFocusPolicy(Qt::StrongFocus);
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({6, 0, 14, 0});
    chart()->setLocale(QLocale::English);
    chart()->setLocalizeNumbers(true);
    chart()->legend()->setAlignment(Qt::AlignTop);
    chart()->legend()->setContentsMargins(0, 0, 0, 0);
    chart()->legend()->setFont(font());
    chart()->addAxis(tasks_, Qt::AlignBottom);
    chart()->addAxis(loads_, Qt::AlignLeft);
    tasks_->setGridLineVisible(false);
    loads_->setLineVisible(false);
    connect(&Theme::instance(), &Theme::changed, this, &Histogram::rebuild);
}

void Histogram::setBalance(const Balance& balance) {
    balance_ = balance;
    setAccessibleDescription(balance.headline());
    rebuild();
    select(balance.busiest());
}

void Histogram::rebuild() {
    chart()->removeAllSeries();
    const double count = balance_.loads().size();
    if (count == 0)
        return;
    count <= mostBars ? addBars() : addNeedles();
    if (count > 1)
        addMedian();
    const double top = std::max<double>(balance_.loads()[balance_.busiest()], 1) * 1.15;
    const double margin = std::max(0.5, count / 100);
    const QString unit[] = {tr("Rows"), tr("Keys"), tr("Bytes"), tr("Rows read")};
    styleAxis(tasks_, balance_.measure() == Measure::MapperRows ? tr("Mapper") : tr("Reducer"));
    styleAxis(loads_, unit[static_cast<int>(balance_.measure())]);
    // With the old step and the new range, an axis could lay out millions of ticks.
    for (QValueAxis* axis : {tasks_, loads_})
        axis->setTickInterval(1e18);
    for (QAbstractSeries* series : chart()->series())
        for (QValueAxis* axis : {tasks_, loads_})
            series->attachAxis(axis);
    tasks_->setRange(-margin, count - 1 + margin);
    tasks_->setTickInterval(roundStep(count / (count > 100 ? 11 : 16)));
    loads_->setRange(0, top);
    loads_->setTickInterval(roundStep(top / 5));
    chart()->legend()->setLabelColor(colors().muted);
}

void Histogram::addBars() {
    std::array<QList<qreal>, LayerCount> layers;
    for (int task = 0; task < std::ssize(balance_.loads()); ++task) {
        const Stack stack = stackOf(balance_, task);
        for (int layer = 0; layer < LayerCount; ++layer)
            layers[layer] << stack[layer];
    }
    const auto used = [](const QList<qreal>& values) { return values.count(0) < values.size(); };
    const bool layered =
        used(layers[Null]) || used(layers[FirstKey]) || used(layers[NextKeys]) || balance_.hotKey();
    const std::pair<QString, QColor> looks[] = {
        {balance_.hotKey() ? tr("Hot key") : tr("Busiest"), colors().skew},
        {tr("NULL"), colors().nullKey},
        {tr("Largest key"), colors().firstKey},
        {tr("Next four"), colors().nextKeys},
        {layered ? tr("Other keys") : tr("All keys"), layered ? colors().otherKeys : colors().nextKeys}};

    auto* series = new QStackedBarSeries;
    series->setBarWidth(barWidth(balance_.loads().size()));
    for (int layer = 0; layer < LayerCount; ++layer) {
        if (!used(layers[layer]))
            continue;
        const auto& [name, color] = looks[layer];
        auto* set = new QBarSet(name);
        set->append(layers[layer]);
        set->setBrush(color);
        set->setPen(QPen(color, 0.5));
        series->append(set);
    }
    chart()->addSeries(series);
    for (QLegendMarker* marker : chart()->legend()->markers(series))
        marker->setVisible(layered);
}

void Histogram::addNeedles() {
    const auto add = [this](const QList<QPointF>& points, const QPen& pen) {
        auto* line = new QLineSeries;
        line->replace(points);
        line->setPen(pen);
        chart()->addSeries(line);
        chart()->legend()->markers(line).first()->setVisible(false);
    };
    const auto needle = [this](double task) {
        return QList<QPointF>{{task, 0}, QPointF(task, balance_.loads()[task]), {task, 0}};
    };
    QList<QPointF> points;
    for (const size_t task : busiestOfEach(balance_.loads(), mostNeedles))
        points << needle(task);
    add(points, QPen(colors().firstKey, 1));
    if (balance_.isSkewed())
        add(needle(balance_.busiest()), QPen(colors().skew, 3, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
}

void Histogram::addMedian() {
    auto* line = new QLineSeries;
    line->setName(tr("Median, %1").arg(countText(balance_.median())));
    line->append(-0.5, balance_.median());
    line->append(balance_.loads().size() - 0.5, balance_.median());
    line->setPen(QPen(colors().text, 1, Qt::DashLine));
    chart()->addSeries(line);
    chart()->legend()->markers(line).first()->setShape(QLegend::MarkerShapeFromSeries);
}

QString Histogram::callout() const {
    if (!balance_.isSkewed())
        return {};
    const KeyCount* key = balance_.hotKey();
    return tr("%1 · %2").arg(key ? balance_.keyText(*key) : balance_.taskText(balance_.busiest()),
                             balance_.amountText(key ? key->rows : balance_.loads()[balance_.busiest()]));
}

QRectF Histogram::barOf(int task) const {
    const double half = barWidth(balance_.loads().size()) / 2;
    return {chart()->mapToPosition(QPointF(task - half, balance_.loads()[task])),
            chart()->mapToPosition({task + half, 0})};
}

void Histogram::drawBackground(QPainter* painter, const QRectF& exposed) {
    painter->fillRect(exposed, colors().base);
    if (balance_.loads().size() < 2)
        return;
    QRectF band = barOf(selected_).adjusted(-4, 0, 4, 0);
    band.setTop(chart()->plotArea().top());
    painter->fillRect(band, colors().window);
    painter->fillRect(QRectF(band.bottomLeft(), QSizeF(band.width(), 3)),
                      hasFocus() ? colors().primary : colors().faint);
}

void Histogram::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (callout().isEmpty())
        return;
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    const QRectF plot = chart()->plotArea();
    const QRectF bar = barOf(balance_.busiest());
    const QFontMetricsF metrics(bold);
    const QString text = metrics.elidedText(callout(), Qt::ElideMiddle, plot.width());
    const double width = metrics.horizontalAdvance(text);
    const double left =
        std::max(plot.left() + 5, std::min(bar.center().x() - width / 2, plot.right() - width));
    const QRectF label(left - 5, bar.top() - metrics.height() - 7, width + 10, metrics.height() + 4);
    painter->setPen(Qt::NoPen);
    painter->setBrush(colors().skewFill);
    painter->drawRoundedRect(label, 4, 4);
    painter->setFont(bold);
    painter->setPen(colors().skew);
    painter->drawText(label, Qt::AlignCenter, text);
}

int Histogram::taskAt(const QPoint& position) const {
    if (balance_.loads().empty() || !chart()->plotArea().contains(position))
        return -1;
    // Where bars are thinner than the pointer can aim, the tallest one near it is meant.
    const auto nearest = [&](int offset) {
        const long task = std::lround(chart()->mapToValue(position + QPoint(offset, 0)).x());
        return balance_.loads().begin() + std::clamp<long>(task, 0, std::ssize(balance_.loads()) - 1);
    };
    return std::max_element(nearest(-2), nearest(2) + 1) - balance_.loads().begin();
}

void Histogram::select(int task) {
    if (task < 0 || task >= std::ssize(balance_.loads()))
        return;
    selected_ = task;
    viewport()->update();
    emit taskSelected(task);
}

void Histogram::mousePressEvent(QMouseEvent* event) { select(taskAt(event->pos())); }

void Histogram::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        select(selected_ + (event->key() == Qt::Key_Left ? -1 : 1));
    else
        event->ignore();
}

bool Histogram::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QChartView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip;
    if (const int task = taskAt(help->pos()); task >= 0) {
        const uint64_t load = balance_.loads()[task];
        tip = literalTip(
            tr("%1: %2, %3 of all")
                .arg(balance_.taskText(task), balance_.amountText(load), shareText(load, balance_.total())));
    }
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
}

} // namespace skep::ui
