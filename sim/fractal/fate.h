#pragma once

#include <string>
#include <vector>

#include "sim/fractal/scene.h"

// Single orbits, for explaining a picture.
namespace phasor::fractal {

// What becomes of 0 under zⁿ + c, which decides the shape of the whole Julia set.
struct Fate {
  enum class Kind {
    undecided,
    escapes,
    attracted,
    lands,  // exactly, on a cycle that repels
  };

  Kind kind = Kind::undecided;
  int iterations = 0;  // until it escaped or the search ended
  int period = 0;
};

inline constexpr int kLongestSearch = 100'000;

Fate fate_of_zero(int power, const RealPoint& c, int iterations = kLongestSearch);
// One plain sentence.
std::string describe(const Fate& fate);

struct Orbit {
  std::vector<Vec2> points;  // z₀ first
  bool escaped = false;      // at the last of them
};

// Of the pixel at `place`, for at most this many iterations.
Orbit orbit_of(const FractalScene& scene, const RealPoint& place, int iterations);

}  // namespace phasor::fractal
