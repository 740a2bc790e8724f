#pragma once

#include "sim/fractal/scene.h"

namespace phasor::fractal {

enum class Precision { single, full, perturbed, perturbed_in_pairs };

// The cheapest whose rounding is far smaller than a pixel of a picture with this many rows.
Precision enough_precision(const FractalScene& scene, int rows);
// For counts that are handed out as numbers. Among fine detail, far less rounding changes a count than would show.
Precision careful_precision(const FractalScene& scene, int rows);

}  // namespace phasor::fractal
