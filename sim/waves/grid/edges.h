#pragma once

#include "sim/core/buffer.h"
#include "sim/waves/solver/pass.h"

namespace phasor::waves {

// What an absorbing layer is made for, in radians a step.
struct EdgeTuning {
  double lowest = 0.2;
  double highest = 0.2;
  bool has_mean = false;  // some pulse reaches down to a frequency of zero

  bool operator==(const EdgeTuning&) const = default;
};
EdgeTuning edge_tuning(const Scene& scene, const Grid& grid);

// Puts the tables that make an axis's ends absorb or reflect into `tables`, which the result points into. The stretched
// ends are widened to multiples of `alignment`, so that vectors need no masks.
AxisView upload_edges(const Grid& grid, const Axis& axis, EdgeTuning tuning, int alignment, Buffer<float>& tables);

}  // namespace phasor::waves
