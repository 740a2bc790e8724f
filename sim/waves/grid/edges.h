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

// A difference across a layer is multiplied by `scale`, and has a memory added, into which it flows.
struct Stretch {
  double scale = 1;
  double decay = 0;
  double inflow = 0;
};
// For the end of a channel, where waves may be bound. The depth runs from 0 to 1.
Stretch channel_stretch(double depth, double loss, EdgeTuning tuning, Phase phase);

// Puts the tables that make an axis's ends absorb or reflect into `tables`, which the result points into. The stretched
// ends are widened to multiples of `alignment`, so that vectors need no masks.
AxisView upload_edges(const Grid& grid, const Axis& axis, EdgeTuning tuning, int alignment, Buffer<float>& tables);

}  // namespace phasor::waves
