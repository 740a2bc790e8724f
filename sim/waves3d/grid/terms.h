#pragma once

#include <vector>

#include "sim/waves3d/grid/grid.h"

// All that happens beyond the Yee update is linear, and is written as sparse sums.
namespace phasor::waves3d {

// Between Bloch edges the fields are complex, and a weight that reaches across one is turned by its phase too.
struct Tap {
  Index source = 0;
  float weight = 0;
  float turn = 0;  // in radians
};
using Taps = std::vector<Tap>;

// target gains weight × source.
struct Term {
  Index target = 0;
  Index source = 0;
  float weight = 0;
  float turn = 0;
};
using Terms = std::vector<Term>;

inline void add_term(Terms& terms, Index target, Index source, double weight, double turn = 0) {
  if (weight != 0) terms.push_back({target, source, static_cast<float>(weight), static_cast<float>(turn)});
}

// A part of a field in any cell, however many periods away.
inline Tap tap_at(const Grid& grid, Field field, int part, Cell at, double weight = 1) {
  return {grid.index(field, part, at), static_cast<float>(weight), static_cast<float>(grid.turn(at))};
}

// The same sums in real numbers. The imaginary parts of the sources lie `from` on, and those of the targets `to` on.
// With `to` zero, only the real part is made.
Terms in_real_numbers(const Terms& terms, Index from, Index to);

// The four whole places about x, from `first` up, with the weights of a cubic through them.
struct Cubic {
  int first;
  std::array<double, 4> weights{};

  explicit Cubic(double x);
};

// One part of a field at any point. Past a wall it reads the mirror image.
Taps stencil(const Grid& grid, Field field, int part, Vec3 point);

}  // namespace phasor::waves3d
