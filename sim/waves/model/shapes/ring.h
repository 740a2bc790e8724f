#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

struct Ring {
  static constexpr ShapeTraits kTraits{.is_even = true, .is_round = true};
  double radius = 0;
  double inner_radius = 0;

  bool operator==(const Ring&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    return std::max(length(point) - radius, inner_radius - length(point));
  }
  [[nodiscard]] double thickness() const { return radius - inner_radius; }
  [[nodiscard]] std::vector<Loop> outline() const { return {arc({}, radius), arc({}, inner_radius)}; }
  [[nodiscard]] double margin() const { return arc_bulge(radius); }
};

}  // namespace phasor::waves
