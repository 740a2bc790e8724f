#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/core/portable.h"

namespace phasor::fractal {

// The Riemann sphere as a picture shows it. Its point (x, y, z) stands for (x + iy) / (1 − z), so ∞ is at z = 1.
struct Globe {
  struct Axis {
    float x = 0;
    float y = 0;
    float z = 0;
  };

  float pixel = 0;  // in radii; 0 in a picture of the plane
  Axis right;
  Axis up;
  Axis front;

  // From a place in the picture, in pixels from its middle, to the number there. Returns false beside the sphere.
  template <class T>
  PHASOR_HD bool point_at(T column, T row, T& x, T& y) const {
    const T u = column * pixel;
    const T v = row * pixel;
    const T depth_squared = 1 - u * u - v * v;
    if (depth_squared < 0) return false;
    const T w = root_of(depth_squared);
    const T z = u * right.z + v * up.z + w * front.z;
    x = u * right.x + v * up.x + w * front.x;
    y = u * right.y + v * up.y + w * front.y;
    // Near ∞, 1 − z would be all rounding.
    const T scale = z > 0 ? (1 + z) / (x * x + y * y + static_cast<T>(1e-30)) : 1 / (1 - z);
    x *= scale;
    y *= scale;
    return true;
  }
};

}  // namespace phasor::fractal
