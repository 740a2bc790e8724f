#pragma once

#include <optional>
#include <vector>

#include "sim/core/vec2.h"
#include "sim/waves/model/figure.h"

namespace phasor::waves {

// Lengths are in metres. Each kind reads only its own members.
struct Shape {
  enum class Kind { rectangle, circle, polygon, ring, lens, slits, parabola, lattice, stroke, image };

  Kind kind = Kind::rectangle;
  Vec2 center{};      // a parabola's vertex
  Vec2 size{};        // a lens has only its height, a parabola its thickness and height, and a stroke its width in x
  Vec2 turn{1, 0};    // cosine and sine of the angle
  double radius = 0;  // circle, ring, each face of a lens, and each rod of a lattice
  double inner_radius = 0;
  std::vector<Vec2> points{};
  int slit_count = 0;
  double slit_width = 0;
  double spacing = 0;          // of slits or rods
  std::vector<int> covered{};  // slits, counted from 0 at the bottom, in order
  double focal_length = 0;
  bool hexagonal = false;
  SharedFigure figure{};  // a stroke's or a long polygon's, in metres, or an image's, in pixels

  bool operator==(const Shape&) const = default;

  // Negative inside. Exact near a smooth edge, and never further than the true distance.
  [[nodiscard]] double distance(Vec2 point) const;
  // Across the narrow direction.
  [[nodiscard]] double thickness() const;
  // Closed loops, for drawing. A lattice or an image gives its frame, and a stroke its centre line there and back.
  [[nodiscard]] std::vector<std::vector<Vec2>> outline() const;
  [[nodiscard]] Bounds bounds() const;
  // A lattice's, unless there are more than `most`.
  [[nodiscard]] std::vector<Vec2> rods(int most) const;

  [[nodiscard]] Vec2 to_local(Vec2 point) const { return unrotated(point - center, turn); }
  [[nodiscard]] Vec2 from_local(Vec2 point) const { return center + rotated(point, turn); }

  // Along the wall, from its middle.
  [[nodiscard]] double slit_position(int slit) const { return (slit - (slit_count - 1) / 2.0) * spacing; }
  [[nodiscard]] int nearest_slit(double position) const;
  [[nodiscard]] bool is_covered(int slit) const { return std::ranges::binary_search(covered, slit); }
};

Shape make_polygon(std::vector<Vec2> corners);
Shape make_stroke(std::vector<Vec2> points, double width);

}  // namespace phasor::waves
