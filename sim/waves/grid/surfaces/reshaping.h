#pragma once

#include <vector>

#include "sim/waves/grid/geometry_sampler.h"
#include "sim/waves/grid/sites.h"

namespace phasor::waves {

// What conductors do to one field. Its ε or μ becomes that times `size`, plus the loads, and its gain is multiplied by
// `open`.
struct Reshaping {
  struct Load {
    const Material* response = nullptr;  // from a Conductor
    double weight = 0;
  };

  double open = 1;
  double size = 1;
  std::vector<Load> loads{};
};

// Adds what the sheets and wires near a place do to it.
void add_thin_conductors(const Scene& scene, const Grid& grid, const GeometrySampler& geometry, Place place,
                         Reshaping& reshaping);

}  // namespace phasor::waves
