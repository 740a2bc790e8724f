#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

// A Gaussian beam in the material at its centre, whose field is 1 on the axis at the focus.
std::vector<Current> beam_currents(const Scene& scene, const Medium& medium, const Source& source);

}  // namespace phasor::waves
