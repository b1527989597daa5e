#include "widgets/plan/plan_graph.h"

#include "widgets/common/text.h"
#include "widgets/plan/dot.h"
#include "widgets/reducers/balance.h"

#include <QFontMetricsF>

#include <algorithm>
#include <map>

namespace skep::ui {
namespace {

using Side = Outline::Side;
using Node = PlanGraph::Node;

constexpr QSizeF operatorSize(160, 38);
constexpr QSizeF histogramSize(160, 62);
constexpr double operatorGap = 22;
constexpr double stageGap = 30;
constexpr double laneGap = 32;
constexpr double padding = 10;
constexpr double laneTop = PlanGraph::titleHeight + 22;
constexpr double gutter = 22; // below the map side, where its rows turn towards the shuffle
constexpr int shuffleId = -1;

/// Straight lines through the points, with round corners.
QPainterPath elbows(const std::vector<QPointF>& points) {
    QPainterPath path(points.front());
    const auto near = [](const QPointF& corner, const QPointF& other) {
        const QLineF line(corner, other);
        return line.pointAt(std::min(0.5, 7 / std::max(line.length(), 1.0)));
    };
    for (size_t i = 1; i + 1 < points.size(); ++i) {
        path.lineTo(near(points[i], points[i - 1]));
        path.quadTo(points[i], near(points[i], points[i + 1]));
    }
    path.lineTo(points.back());
    return path;
}

class StageLayout {
public:
    StageLayout(const Outline::Stage& stage, const Profile& profile) : stage_(stage), profile_(profile) {
        const auto found = std::ranges::find(profile.stages, stage.name, &StageProfile::name);
        counted_ = found == profile.stages.end() ? nullptr : &*found;
        result_.name = fromUtf8(stage.name);
        result_.note = fromUtf8(stage.kind);
        result_.skipped = std::ranges::count(profile.skippedStages, stage.name) > 0;
        if (result_.skipped)
            result_.note = QObject::tr("%1 · did not run").arg(result_.note);
        else if (counted_)
            result_.note = secondsText(counted_->seconds);
        result_.foldable = !stage.operators.empty();
    }

    PlanGraph::Stage build(bool folded) {
        for (const Side side : {Side::Local, Side::Map, Side::Reduce, Side::Fetch})
            if (!folded)
                addLane(side);
        const double title = QFontMetricsF(QFont()).horizontalAdvance(result_.name + result_.note) +
                             (result_.foldable ? 44 : 30);
        const double width = std::max(left_ - laneGap + padding, title);
        result_.box.setSize({width, result_.nodes.empty() ? PlanGraph::titleHeight : bottom_ + padding});
        return std::move(result_);
    }

private:
    bool feedsShuffle(int id) const {
        const auto op = std::ranges::find(stage_.operators, id, &Outline::Operator::id);
        return op != stage_.operators.end() && op->side == Side::Map;
    }

    std::vector<Node> nodesOn(Side side) const {
        std::vector<Node> nodes;
        Outline::Operator shuffle{.id = shuffleId, .name = "Shuffle"};
        for (Outline::Operator op : stage_.operators) {
            if (op.side != side)
                continue;
            for (int& input : op.inputs)
                if (side == Side::Reduce && feedsShuffle(input))
                    shuffle.inputs.push_back(std::exchange(input, shuffleId));
            const bool counted = !result_.skipped && op.id >= 0 && op.id < std::ssize(profile_.operatorRows);
            nodes.push_back({op,
                             {{}, operatorSize},
                             counted ? std::optional(profile_.operatorRows[op.id]) : std::nullopt});
        }
        if (!shuffle.inputs.empty())
            nodes.insert(nodes.begin(), shuffleNode(shuffle));
        return nodes;
    }

    Node shuffleNode(const Outline::Operator& op) const {
        const auto sender = std::ranges::find(stage_.operators, op.inputs.front(), &Outline::Operator::id);
        Node node{.op = op, .box = {{}, operatorSize}, .isShuffle = true};
        node.op.summary = sender->summary;
        node.op.span = sender->span;
        if (counted_) {
            const Balance balance(*counted_);
            node.op.reason = (balance.headline() + ". " + balance.explanation()).toStdString();
            node.box.setSize(histogramSize);
            node.rows = balance.total();
            node.skewed = balance.isSkewed();
            node.loads = balance.loads();
        }
        return node;
    }

    QString captionOf(Side side) const {
        const auto tasks = [](const QString& name, size_t count) { return name + " × " + countText(count); };
        switch (side) {
        case Side::Map:
            return counted_ ? tasks(QObject::tr("MAP"), counted_->mapperRows.size()) : QObject::tr("MAP");
        case Side::Reduce:
            return counted_ ? tasks(QObject::tr("REDUCE"), counted_->reducers.size()) : QObject::tr("REDUCE");
        default: return QObject::tr("CLIENT");
        }
    }

    void addLane(Side side) {
        std::vector<Node> nodes = nodesOn(side);
        if (nodes.empty())
            return;
        std::vector<QSizeF> sizes;
        std::map<int, int> indexOf;
        for (const Node& node : nodes) {
            indexOf[node.op.id] = sizes.size();
            sizes.push_back(node.box.size());
        }
        std::vector<Link> links;
        for (int to = 0; to < std::ssize(nodes); ++to)
            for (const int input : nodes[to].op.inputs)
                if (indexOf.contains(input) && std::ranges::count(links, Link(indexOf[input], to)) == 0)
                    links.emplace_back(indexOf[input], to);

        const Placement placement = placeBoxes(sizes, links, Qt::Vertical, operatorGap);
        const QPointF origin(left_, laneTop);
        for (size_t index = 0; index < nodes.size(); ++index)
            nodes[index].box = placement.boxes[index].translated(origin);
        for (size_t index = 0; index < links.size(); ++index)
            result_.edges.push_back(
                {placement.curves[index].translated(origin), nodes[links[index].first].rows});
        if (nodes.front().isShuffle)
            connectShuffle(nodes.front());
        result_.captions.push_back({captionOf(side), origin + QPointF(1, -7)});
        result_.nodes.insert(result_.nodes.end(), nodes.begin(), nodes.end());
        left_ += placement.size.width() + laneGap;
        bottom_ = std::max(bottom_, laneTop + placement.size.height());
    }

    void connectShuffle(const Node& shuffle) {
        bottom_ += gutter;
        const double between = left_ - laneGap * 0.6;
        const QPointF end(shuffle.box.left(), shuffle.box.center().y());
        for (const Node& sender : result_.nodes) {
            if (std::ranges::count(shuffle.op.inputs, sender.op.id) == 0)
                continue;
            const QPointF start(sender.box.center().x(), sender.box.bottom());
            result_.edges.push_back(
                {elbows({start, {start.x(), bottom_}, {between, bottom_}, {between, end.y()}, end}),
                 sender.rows, shuffle.skewed});
        }
    }

    const Outline::Stage& stage_;
    const Profile& profile_;
    const StageProfile* counted_;
    PlanGraph::Stage result_;
    double left_ = padding;
    double bottom_ = laneTop;
};

} // namespace

PlanGraph layOutPlan(const Outline& outline, const Profile& profile, const std::vector<std::string>& folded) {
    PlanGraph graph;
    std::vector<QSizeF> sizes;
    std::vector<Link> links;
    for (const Outline::Stage& stage : outline.stages) {
        for (const std::string& name : stage.dependsOn)
            if (const auto earlier = std::ranges::find(outline.stages, name, &Outline::Stage::name);
                earlier != outline.stages.end())
                links.emplace_back(earlier - outline.stages.begin(), sizes.size());
        graph.stages.push_back(StageLayout(stage, profile).build(std::ranges::count(folded, stage.name) > 0));
        sizes.push_back(graph.stages.back().box.size());
    }
    const Placement placement = placeBoxes(sizes, links, Qt::Horizontal, stageGap);
    for (size_t index = 0; index < sizes.size(); ++index)
        graph.stages[index].box = placement.boxes[index];
    for (const QPainterPath& curve : placement.curves)
        graph.dependencies.push_back({curve});
    for (const uint64_t rows : profile.operatorRows)
        graph.mostRows = std::max(graph.mostRows, rows);
    return graph;
}

} // namespace skep::ui
