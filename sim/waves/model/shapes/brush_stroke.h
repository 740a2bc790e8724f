#pragma once

#include "sim/waves/model/figure.h"
#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// Its outline is its centre line, there and back.
struct BrushStroke {
  static constexpr ShapeTraits kTraits{.is_even = true, .is_centred = false};
  std::vector<Vec2> points{};
  double width = 0;
  SharedFigure figure{};

  bool operator==(const BrushStroke&) const = default;
  [[nodiscard]] double distance(Vec2 point) const { return figure->distance(point) - width / 2; }
  [[nodiscard]] double thickness() const { return width; }
  [[nodiscard]] std::vector<Loop> outline() const {
    Loop loop = points;
    loop.insert(loop.end(), points.rbegin(), points.rend());
    return {loop};
  }
  [[nodiscard]] double margin() const { return width / 2; }

  static BrushStroke along(const std::vector<Vec2>& points, double width) {
    return {points, width, {std::make_shared<const Figure>(points, Figure::Ends::open)}};
  }
};

}  // namespace phasor::waves
