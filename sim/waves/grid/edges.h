#pragma once

#include <vector>

#include "sim/waves/solver/pass.h"

namespace phasor::waves {

// The tables that make an axis's ends absorb or reflect.
struct EdgeTables {
  AxisView layout;
  std::vector<float> values;

  // The layout, pointing into a copy of `values`.
  [[nodiscard]] AxisView view(const float* copy) const;
};

// What an absorbing layer is made for, in radians a step.
struct EdgeTuning {
  double lowest = 0.2;
  double highest = 0.2;

  bool operator==(const EdgeTuning&) const = default;
};
EdgeTuning edge_tuning(const Scene& scene, const Grid& grid);

// The stretched ends are widened to multiples of `alignment`, so that vectors need no masks.
EdgeTables make_edge_tables(const Grid& grid, const Axis& axis, EdgeTuning tuning, int alignment);

}  // namespace phasor::waves
