#pragma once

#include "sim/waves/grid/coefficients.h"
#include "sim/waves/grid/geometry_sampler.h"

// An absorbing layer amplifies waves whose crests run against their energy. Those run along a surface where the faces'
// ε or μ is negative, and all through a material where both are. So there the layer damps the poles too.
namespace phasor::waves {

// True if the layer may damp that material.
bool is_damped_in_layer(const Material& material, Polarization polarization);
// True if it damps some material, so that an edit may change all of the layer.
bool damps_layer(const Scene& scene);
// What it adds to the damping of a field's poles, in radians a step.
double layer_damping(const Scene& scene, const Grid& grid, const GeometrySampler& geometry, Place place,
                     const Response& response);

}  // namespace phasor::waves
