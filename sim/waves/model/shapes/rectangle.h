#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

struct Rectangle {
  static constexpr ShapeTraits kTraits{.is_even = true, .is_boxy = true};
  Vec2 size{};

  bool operator==(const Rectangle&) const = default;
  [[nodiscard]] double distance(Vec2 point) const { return box_distance(point, size); }
  [[nodiscard]] double thickness() const { return std::min(size.x, size.y); }
  [[nodiscard]] std::vector<Loop> outline() const { return {box_outline(size)}; }
  static double margin() { return 0; }
};

}  // namespace phasor::waves
