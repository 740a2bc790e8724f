#pragma once

#include <vector>

#include "sim/fractal/scene.h"

namespace phasor::fractal {

// Points of the Julia set of zⁿ + c, about `spacing` apart, or a 3,000th of the whole set if that is more. It is empty
// for any other map.
std::vector<Vec2> inverse_iteration(const FractalScene& scene, double spacing);

}  // namespace phasor::fractal
