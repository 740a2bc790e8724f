#pragma once

#include "sim/waves/model/shapes/lens.h"

namespace phasor::waves {

// A face that is an arc of a circle and looks towards +x. Its body lies behind that.
struct Mirror {
  static constexpr ShapeTraits kTraits{.is_even = true, .is_round = true, .is_centred = false};
  double radius = 0;  // negative if it is convex
  double height = 0;
  double depth = 0;

  bool operator==(const Mirror&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    // From the centre of curvature, with x towards the face.
    const Vec2 out{radius > 0 ? radius - point.x : point.x - radius, std::abs(point.y)};
    const Vec2 rim = direction(half_angle());
    const double inward = (length(out) - std::abs(radius)) * (radius > 0 ? 1 : -1);
    const double past_rim = dot(out, rim) > 0 || cross(rim, out) < 0 ? cross(rim, out) : length(out);
    return std::max({-inward, inward - depth, past_rim});
  }
  [[nodiscard]] double thickness() const { return std::min(depth, height); }
  [[nodiscard]] std::vector<Loop> outline() const {
    Loop loop;
    for (const double inward : {0.0, radius > 0 ? depth : std::min(depth, -radius)}) {
      for (int i = 0; i <= kArcSegments; ++i) {
        const double turn = (inward > 0 ? -1 : 1) * half_angle() * (2.0 * i / kArcSegments - 1);
        loop.push_back(Vec2{radius, 0} - direction(turn) * (radius + inward));
      }
    }
    return {loop};
  }
  [[nodiscard]] double margin() const { return arc_bulge(height + depth); }
  [[nodiscard]] double half_angle() const { return std::asin(std::min(1.0, height / 2 / std::abs(radius))); }
};

}  // namespace phasor::waves
