#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

struct Circle {
  static constexpr ShapeTraits kTraits{.is_round = true, .is_rod = true};
  double radius = 0;

  bool operator==(const Circle&) const = default;
  [[nodiscard]] double distance(Vec2 point) const { return length(point) - radius; }
  [[nodiscard]] double thickness() const { return 2 * radius; }
  [[nodiscard]] std::vector<Loop> outline() const { return {arc({}, radius)}; }
  [[nodiscard]] double margin() const { return arc_bulge(radius); }
};

}  // namespace phasor::waves
