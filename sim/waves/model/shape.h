#pragma once

#include <variant>

#include "sim/waves/model/shapes/brush_stroke.h"
#include "sim/waves/model/shapes/circle.h"
#include "sim/waves/model/shapes/ellipse.h"
#include "sim/waves/model/shapes/image.h"
#include "sim/waves/model/shapes/lattice.h"
#include "sim/waves/model/shapes/lens.h"
#include "sim/waves/model/shapes/mirror.h"
#include "sim/waves/model/shapes/parabola.h"
#include "sim/waves/model/shapes/polygon.h"
#include "sim/waves/model/shapes/rectangle.h"
#include "sim/waves/model/shapes/ring.h"
#include "sim/waves/model/shapes/slits.h"

namespace phasor::waves {

// A kind of shape, moved and turned into place. Lengths are in metres. Each kind has a file in shapes/, and works in
// its own frame. Its margin() is how far it may reach past its outline().
struct Shape {
  std::variant<Rectangle, Slits, Circle, Ring, Ellipse, Lens, Parabola, Mirror, Polygon, Lattice, BrushStroke,
               ImageShape>
      kind{};
  Vec2 center{};
  Vec2 turn{1, 0};  // cosine and sine of the angle

  bool operator==(const Shape&) const = default;
  // Null if it is of another kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
  [[nodiscard]] ShapeTraits traits() const {
    return std::visit([](const auto& own) { return own.kTraits; }, kind);
  }
  // Negative inside. Exact near a smooth edge, and never further than the true distance, since cells far from an edge
  // are skipped.
  [[nodiscard]] double distance(Vec2 point) const;
  // Across the narrow direction.
  [[nodiscard]] double thickness() const;
  [[nodiscard]] std::vector<Loop> outline() const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] bool follows_axes() const { return traits().is_boxy && std::abs(turn.x * turn.y) < 1e-9; }
  [[nodiscard]] bool is_upright_rectangle() const { return as<Rectangle>() && follows_axes(); }
  [[nodiscard]] Vec2 to_local(Vec2 point) const { return unrotated(point - center, turn); }
  [[nodiscard]] Vec2 from_local(Vec2 point) const { return center + rotated(point, turn); }
};

}  // namespace phasor::waves
