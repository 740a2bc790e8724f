#pragma once

#include "sim/waves/monitors/curve.h"
#include "sim/waves/monitors/harmonics.h"

namespace phasor::waves {

// The power that goes in each direction, from the fields on a path: all round for a loop, and to the right-hand side of
// a line. The path must lie in one material, which is taken to go on for ever.
Curve far_field(const Scene& scene, const Monitor& monitor, const Harmonics& harmonics);

}  // namespace phasor::waves
