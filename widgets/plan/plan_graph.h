#pragma once

#include "plan/outline.h"
#include "plan/profile.h"

#include <QPainterPath>
#include <QString>

#include <optional>

namespace skep::ui {

/// A plan ready to draw: stages from left to right, and in each the map side beside the reduce side.
struct PlanGraph {
    struct Node {
        Outline::Operator op; // made up for a shuffle, which Hive's plans leave implicit
        QRectF box;
        std::optional<uint64_t> rows;
        bool isShuffle = false;
        bool skewed = false;
        std::vector<uint64_t> loads; // of a shuffle's reducers
    };

    struct Edge {
        QPainterPath path;
        std::optional<uint64_t> rows;
        bool skewed = false;
    };

    struct Caption {
        QString text;
        QPointF baseline;
    };

    /// Its contents are placed from its own top left corner.
    struct Stage {
        QString name;
        QString note;
        QRectF box;
        bool skipped = false;
        bool foldable = false; // it has operators; while it is folded it has no nodes
        std::vector<Caption> captions;
        std::vector<Node> nodes;
        std::vector<Edge> edges;
    };

    static constexpr double titleHeight = 26;

    std::vector<Stage> stages;
    std::vector<Edge> dependencies;
    uint64_t mostRows = 0;
};

/// Takes a while for a large plan, so it is for a background thread. The profile is empty before a run.
PlanGraph layOutPlan(const Outline& outline, const Profile& profile,
                     const std::vector<std::string>& folded = {});

} // namespace skep::ui
