#pragma once

#include <QPainterPath>

#include <vector>

namespace skep::ui {

/// Boxes and the curves between them, with the origin at the top left.
struct Placement {
    QSizeF size;
    std::vector<QRectF> boxes;
    std::vector<QPainterPath> curves; // one for each link, from border to border
};

using Link = std::pair<int, int>;

/// Arranges boxes of these sizes in ranks along `flow`, by Graphviz's dot. Any thread may call it.
Placement placeBoxes(const std::vector<QSizeF>& sizes, const std::vector<Link>& links, Qt::Orientation flow,
                     double rankGap);

} // namespace skep::ui
