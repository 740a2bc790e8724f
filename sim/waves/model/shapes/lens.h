#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// Biconvex, with its axis along x.
struct Lens {
  static constexpr ShapeTraits kTraits{.is_round = true};
  double height = 0;
  double radius = 0;  // of each face

  bool operator==(const Lens&) const = default;
  [[nodiscard]] double distance(Vec2 point) const { return length({std::abs(point.x) + offset(), point.y}) - radius; }
  [[nodiscard]] double thickness() const { return 2 * (radius - offset()); }
  [[nodiscard]] std::vector<Loop> outline() const {
    const double half = std::acos(offset() / radius);
    Loop loop = arc({-offset(), 0}, radius, -half, half);
    for (const Vec2 point : arc({offset(), 0}, radius, kPi - half, kPi + half)) loop.push_back(point);
    return {loop};
  }
  [[nodiscard]] double margin() const { return arc_bulge(radius); }
  // How far each face's centre of curvature lies from the middle.
  [[nodiscard]] double offset() const { return std::sqrt(std::max(0.0, radius * radius - height * height / 4)); }
};

}  // namespace phasor::waves
