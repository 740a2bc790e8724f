#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// A wall along y, with slits that are counted from 0 at the bottom.
struct Slits {
  static constexpr ShapeTraits kTraits{.is_boxy = true};
  Vec2 size{};
  int count = 0;
  double width = 0;
  double spacing = 0;
  std::vector<int> covered{};  // in order

  bool operator==(const Slits&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    double opening = -HUGE_VAL;
    for (const int way : {-1, 1}) {
      int slit = nearest(point.y);
      while (is_covered(slit)) slit += way;
      if (slit >= 0 && slit < count) opening = std::max(opening, width / 2 - std::abs(point.y - position(slit)));
    }
    return std::max(box_distance(point, size), opening);
  }
  [[nodiscard]] double thickness() const { return std::min(size.x, size.y); }
  [[nodiscard]] std::vector<Loop> outline() const {
    const double top = size.y / 2;
    std::vector<Loop> bars;
    double bottom = -top;
    for (int slit = 0; slit < count; ++slit) {
      if (is_covered(slit)) continue;
      const double end = std::min(top, position(slit) - width / 2);
      if (end > bottom) bars.push_back(bar(size.x, bottom, end));
      bottom = std::max(bottom, position(slit) + width / 2);
    }
    if (top > bottom) bars.push_back(bar(size.x, bottom, top));
    return bars;
  }
  static double margin() { return 0; }
  // A slit just past the end of the wall leaves no bar, but the distance is small there.
  [[nodiscard]] Loop hull() const { return box_outline(size); }

  [[nodiscard]] double position(int slit) const { return (slit - (count - 1) / 2.0) * spacing; }
  [[nodiscard]] int nearest(double y) const {
    return static_cast<int>(std::clamp(std::round(y / spacing + (count - 1) / 2.0), 0.0, count - 1.0));
  }
  [[nodiscard]] bool is_covered(int slit) const { return std::ranges::binary_search(covered, slit); }
};

}  // namespace phasor::waves
