#pragma once

#include <vector>

#include "sim/waves3d/grid/grid.h"

// All that happens beyond the Yee update is linear, and is written as sparse sums.
namespace phasor::waves3d {

struct Tap {
  Index source = 0;
  float weight = 0;
};
using Taps = std::vector<Tap>;

// target gains weight × source.
struct Term {
  Index target = 0;
  Index source = 0;
  float weight = 0;
};
using Terms = std::vector<Term>;

inline void add_term(Terms& terms, Index target, Index source, double weight) {
  if (weight != 0) terms.push_back({target, source, static_cast<float>(weight)});
}

// The four whole places about x, from `first` up, with the weights of a cubic through them.
struct Cubic {
  int first;
  std::array<double, 4> weights{};

  explicit Cubic(double x);
};

// One part of a field at any point. Past a wall it reads the mirror image.
Taps stencil(const Grid& grid, Field field, int part, Vec3 point);

}  // namespace phasor::waves3d
