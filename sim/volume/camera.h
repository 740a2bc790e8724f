#pragma once

#include "sim/core/vec2.h"
#include "sim/core/vec3.h"
#include "sim/picture/colour.h"

namespace phasor::volume {

// Where the eye is, about the middle of the domain.
struct Orbit {
  double azimuth = 0;  // radians from x towards y
  double elevation = 0;
  double zoom = 1;

  bool operator==(const Orbit&) const = default;
};

// Places on the picture are in pixels from its top left corner.
struct Camera {
  Vec3 eye;
  Frame frame;  // ahead, left and up
  Vec2 middle;
  double focal_length = 0;  // in pixels

  // At a zoom of 1, the domain just fills the picture.
  Camera(Orbit orbit, Vec3 domain, picture::Size size) : middle{size.width / 2.0, size.height / 2.0}, focal_length(1) {
    constexpr double kDistance = 2.2;
    const double level = std::cos(orbit.elevation);
    const Vec3 out{level * std::cos(orbit.azimuth), level * std::sin(orbit.azimuth), std::sin(orbit.elevation)};
    eye = out * (kDistance * length(domain));
    frame = Frame::facing(out * -1);
    double reach = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const Vec2 off = project(Bounds3::about({}, domain).corner(corner)) - middle;
      reach = std::max({reach, std::abs(off.x) / middle.x, std::abs(off.y) / middle.y});
    }
    focal_length = 0.94 * orbit.zoom / reach;
  }

  [[nodiscard]] double depth(Vec3 point) const { return std::max(dot(point - eye, frame.axes[0]), 0.01 * length(eye)); }
  [[nodiscard]] Vec2 project(Vec3 point) const {
    return middle -
           Vec2{dot(point - eye, frame.axes[1]), dot(point - eye, frame.axes[2])} * (focal_length / depth(point));
  }
  [[nodiscard]] Vec3 heading(Vec2 pixel) const {
    return normalized(frame.from_local({focal_length, middle.x - pixel.x, middle.y - pixel.y}));
  }
  // The length that a pixel covers there.
  [[nodiscard]] double pixel_at(Vec3 point) const { return depth(point) / focal_length; }
};

}  // namespace phasor::volume
