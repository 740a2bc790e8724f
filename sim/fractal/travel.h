#pragma once

#include <vector>

#include "sim/core/vec2.h"

namespace phasor::fractal {

// A route that c goes round and round.
struct Travel {
  enum class Path { cardioid, circle, drawn };

  Path path = Path::cardioid;
  double seconds = 0;     // for a lap
  double multiplier = 1;  // on the cardioid, the size of the fixed point's derivative
  Vec2 center{};
  double radius = 0;
  std::vector<Vec2> points{};  // c goes to their end and back

  [[nodiscard]] Vec2 at(double laps) const;
  // The share of a lap at which the route is nearest to c.
  [[nodiscard]] double nearest_to(Vec2 c) const;
};

}  // namespace phasor::fractal
