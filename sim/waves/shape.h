#pragma once

#include <vector>

#include "sim/core/vec2.h"

namespace phasor::waves {

struct Bounds {
  Vec2 low;
  Vec2 high;
};

// Lengths are in metres. Each kind reads only its own members.
struct Shape {
  enum class Kind { rectangle, circle, polygon, ring, lens, slits };

  Kind kind = Kind::rectangle;
  Vec2 center{};
  Vec2 size{};        // rectangle and slits; a lens has its height in size.y
  Vec2 turn{1, 0};    // cosine and sine of the angle
  double radius = 0;  // circle, ring, and each face of a lens
  double inner_radius = 0;
  std::vector<Vec2> points{};
  int slit_count = 0;
  double slit_width = 0;
  double slit_spacing = 0;

  bool operator==(const Shape&) const = default;

  // Negative inside. Exact near a smooth edge, and never further than the true distance.
  [[nodiscard]] double distance(Vec2 point) const;
  // Across the narrow direction.
  [[nodiscard]] double thickness() const;
  // Closed loops, for drawing.
  [[nodiscard]] std::vector<std::vector<Vec2>> outline() const;
  [[nodiscard]] Bounds bounds() const;
};

}  // namespace phasor::waves
