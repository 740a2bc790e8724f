#pragma once

#include <vector>

#include "sim/fractal/scene.h"

namespace phasor::fractal {

inline constexpr int kLongestMarkedPeriod = 8;

// Points that the map takes each to the next, and the last to the first. A fixed point is a cycle of one.
struct PeriodicOrbit {
  enum class Kind { attracting, neutral, repelling };

  std::vector<Vec2> points;
  Vec2 multiplier;  // by which one round turns and stretches their surroundings

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] const char* kind_name() const;
};

// Of the scene's map at its c, shortest first. There are none if it has no complex derivative. For a map other than
// zⁿ + c they are those that a search near the origin finds.
std::vector<PeriodicOrbit> periodic_orbits(const FractalScene& scene, int longest);

}  // namespace phasor::fractal
