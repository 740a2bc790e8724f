#pragma once

#include <string>

#include "sim/core/vec2.h"

namespace phasor::fractal {

inline constexpr int kMostIterations = 1'000'000;
inline constexpr double kSmallestHeight = 1e-12;  // below this, double precision cannot tell pixels apart

// A view of z ← z² + c.
struct Scene {
  bool mandelbrot = false;  // if so, each pixel is a value of c and z starts at 0
  Vec2 c{};
  Vec2 center{};
  double height = 3;
  int iterations = 0;
  double escape_radius = 0;

  bool operator==(const Scene&) const = default;
};

// For a scene that names no limit: deeper views need more.
int automatic_iterations(double height);

}  // namespace phasor::fractal
