#pragma once

#include "sim/waves/grid/geometry_sampler.h"
#include "sim/waves/grid/sites.h"
#include "sim/waves/grid/surfaces/reshaping.h"

namespace phasor::waves {

// Adds what the sheets and wires near a place do to it.
void add_thin_conductors(const Scene& scene, const Grid& grid, const GeometrySampler& geometry, Place place,
                         Reshaping& reshaping);

}  // namespace phasor::waves
