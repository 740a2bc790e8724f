#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// Solid, or else a wall round the outside of that ellipse.
struct Ellipse {
  static constexpr ShapeTraits kTraits{};
  Vec2 size{};
  double wall = 0;

  bool operator==(const Ellipse&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    const double outside = distance_from_edge(point);
    return wall > 0 ? std::max(-outside, outside - wall) : outside;
  }
  [[nodiscard]] double thickness() const { return wall > 0 ? wall : std::min(size.x, size.y); }
  [[nodiscard]] std::vector<Loop> outline() const {
    std::vector<Loop> loops(wall > 0 ? 2 : 1);
    for (const Vec2 way : arc({}, 1)) {
      loops[0].push_back({way.x * size.x / 2, way.y * size.y / 2});
      if (wall > 0) loops[1].push_back(loops[0].back() + normalized({way.x * size.y, way.y * size.x}) * wall);
    }
    return loops;
  }
  // At a sharp end the normal turns fast, and the wall's outline cuts the corner.
  [[nodiscard]] double margin() const { return arc_bulge(std::max(size.x, size.y)) + wall / 2; }
  [[nodiscard]] Vec2 focus() const {
    const double away = std::sqrt(std::abs(size.x * size.x - size.y * size.y)) / 2;
    return size.x > size.y ? Vec2{away, 0} : Vec2{0, away};
  }

  // With a ≥ b, the nearest point is (a²x / (s + a² − b²), b²y / s) for the s that puts it on the ellipse. That
  // condition is convex in s, so Newton's method climbs to it from below.
  [[nodiscard]] double distance_from_edge(Vec2 point) const {
    const bool upright = size.y > size.x;
    const double a = std::max(size.x, size.y) / 2;
    const double b = std::min(size.x, size.y) / 2;
    const double x = std::abs(upright ? point.y : point.x);
    const double y = std::max(std::abs(upright ? point.x : point.y), 1e-9 * b);
    const double spread = a * a - b * b;
    double s = std::max(b * y, a * x - spread);
    double step = s;
    while (step > 1e-10 * s) {
      const Vec2 unit{a * x / (s + spread), b * y / s};
      step = (dot(unit, unit) - 1) / (2 * (unit.x * unit.x / (s + spread) + unit.y * unit.y / s));
      s += step;
    }
    return (s - b * b) * length({x / (s + spread), y / s});
  }
};

}  // namespace phasor::waves
