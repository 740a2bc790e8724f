#pragma once

#include <vector>

#include "sim/core/constants.h"
#include "sim/core/vec2.h"

namespace phasor::waves {

using Loop = std::vector<Vec2>;

// What the grid's models of edges and conductors may take for granted of a kind of shape.
struct ShapeTraits {
  bool is_even = false;    // as thick everywhere as thickness() says
  bool is_round = false;   // its edges are arcs of circles
  bool is_rod = false;     // it is one or more discs, as wide as thickness() says
  bool is_boxy = false;    // its edges lie along its own axes
  bool is_centred = true;  // Shape::center is its middle
};

inline constexpr int kArcSegments = 96;

inline double box_distance(Vec2 point, Vec2 size) {
  const Vec2 past{std::abs(point.x) - size.x / 2, std::abs(point.y) - size.y / 2};
  return length({std::max(past.x, 0.0), std::max(past.y, 0.0)}) + std::min(std::max(past.x, past.y), 0.0);
}

inline Loop bar(double width, double bottom, double top) {
  return {{-width / 2, bottom}, {width / 2, bottom}, {width / 2, top}, {-width / 2, top}};
}
inline Loop box_outline(Vec2 size) { return bar(size.x, -size.y / 2, size.y / 2); }

inline Loop arc(Vec2 center, double radius, double from = 0, double to = kTwoPi) {
  Loop points(kArcSegments);
  for (int i = 0; i < kArcSegments; ++i) points[i] = center + direction(from + (to - from) * i / kArcSegments) * radius;
  return points;
}
// How far an arc bulges past its chords.
inline double arc_bulge(double radius) { return radius * (1 - std::cos(kPi / kArcSegments)); }

}  // namespace phasor::waves
