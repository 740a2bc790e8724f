#pragma once

#include "sim/waves/model/figure.h"
#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// Inside by the even-odd rule.
struct Polygon {
  static constexpr ShapeTraits kTraits{.is_centred = false};
  Loop corners{};
  SharedFigure figure{};  // finds the nearest edge, if there are many

  bool operator==(const Polygon&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    if (figure) return figure->distance(point);
    double nearest = HUGE_VAL;
    bool inside = false;
    for (Vec2 from = corners.back(); const Vec2 to : corners) {
      nearest = std::min(nearest, distance_to_segment(point, from, to));
      if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
        inside = !inside;
      from = to;
    }
    return inside ? -nearest : nearest;
  }
  [[nodiscard]] double thickness() const {
    double twice_area = 0;
    double perimeter = 0;
    for (Vec2 from = corners.back(); const Vec2 to : corners) {
      twice_area += cross(from, to);
      perimeter += length(to - from);
      from = to;
    }
    return perimeter > 0 ? std::abs(twice_area) / perimeter : 0;
  }
  [[nodiscard]] std::vector<Loop> outline() const { return {corners}; }
  static double margin() { return 0; }

  static Polygon through(const Loop& corners) {
    constexpr std::size_t kFewCorners = 12;  // are quicker to try one by one
    if (corners.size() <= kFewCorners) return {corners};
    return {corners, {std::make_shared<const Figure>(corners, Figure::Ends::joined)}};
  }
};

}  // namespace phasor::waves
