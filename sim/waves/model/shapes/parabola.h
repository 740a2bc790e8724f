#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// A mirror whose face is x = y²/4f. Its body lies behind that.
struct Parabola {
  static constexpr ShapeTraits kTraits{.is_even = true, .is_centred = false};
  double focal_length = 0;
  double height = 0;
  double depth = 0;

  bool operator==(const Parabola&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    // The nearest point of the face solves y³/8f² + (1 − x/2f)·y = |Y|. That is convex, so Newton's method falls onto
    // it.
    const double f = focal_length;
    point.y = std::abs(point.y);
    const double linear = 1 - point.x / (2 * f);
    double y = std::max(point.y, std::sqrt(4 * f * std::max(0.0, point.x)));
    double step = y;
    while (step > 1e-9 * (y + f)) {
      const double cubic = y * y / (8 * f * f);
      step = ((cubic + linear) * y - point.y) / (3 * cubic + linear);
      y -= step;
    }
    const double inward = std::copysign(length(point - behind(y, 0)), point.y * point.y - 4 * f * point.x);
    return std::max({-inward, inward - depth, point.y - height / 2});
  }
  [[nodiscard]] double thickness() const { return std::min(depth, height); }
  [[nodiscard]] std::vector<Loop> outline() const {
    Loop loop;
    for (const double inward : {0.0, depth}) {
      double end = 0;
      for (int halving = 1; halving < 40; ++halving) {
        const double further = end + std::ldexp(height / 2, -halving);
        if (behind(further, inward).y <= height / 2) end = further;
      }
      for (int i = 0; i <= kArcSegments; ++i)
        loop.push_back(behind((inward > 0 ? -end : end) * (2.0 * i / kArcSegments - 1), inward));
    }
    return {loop};
  }
  [[nodiscard]] double margin() const { return std::pow(height / kArcSegments, 2) / (8 * focal_length); }
  [[nodiscard]] Vec2 behind(double y, double inward) const {
    return Vec2{y * y / (4 * focal_length), y} + normalized({-2 * focal_length, y}) * inward;
  }
};

}  // namespace phasor::waves
