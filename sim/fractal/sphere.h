#pragma once

#include <optional>

#include "sim/core/vec2.h"
#include "sim/fractal/globe.h"

namespace phasor::fractal {

// A view of the Riemann sphere, which has ∞ at its north pole, 0 at its south pole and the unit circle for its equator.
struct Sphere {
  static constexpr double kMostZoom = 20;

  double longitude = 0;  // of the point in the middle, in radians: the angle of its number
  double latitude = 0;
  double zoom = 1;

  bool operator==(const Sphere&) const = default;

  // In heights of the picture.
  [[nodiscard]] double radius() const { return 0.45 * zoom; }
  [[nodiscard]] Globe globe(double rows) const;
  // Where a number is seen, in heights from the middle, with y upward. Nothing if it is on the far side.
  [[nodiscard]] std::optional<Vec2> place_of(Vec2 z) const;
};

}  // namespace phasor::fractal
