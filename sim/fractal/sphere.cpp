#include "sim/fractal/sphere.h"

namespace phasor::fractal {

// The axes are left-handed, so that from outside the sphere the plane is not mirrored.
Globe Sphere::globe(double rows) const {
  const Vec2 round = direction(longitude);
  const Vec2 tilt = direction(latitude);
  const auto axis = [](Vec2 across, double z) {
    return Globe::Axis{static_cast<float>(across.x), static_cast<float>(across.y), static_cast<float>(z)};
  };
  return {static_cast<float>(1 / (radius() * rows)), axis(left_of(round) * -1, 0), axis(round * -tilt.y, tilt.x),
          axis(round * tilt.x, tilt.y)};
}

std::optional<Vec2> Sphere::place_of(Vec2 z) const {
  const double scale = 2 / (1 + dot(z, z));
  const auto along = [&](Globe::Axis axis) { return (axis.x * z.x + axis.y * z.y) * scale + axis.z * (1 - scale); };
  const Globe axes = globe(1);
  if (!(along(axes.front) >= 0)) return std::nullopt;
  return Vec2{along(axes.right), along(axes.up)} * radius();
}

}  // namespace phasor::fractal
