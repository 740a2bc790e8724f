#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

// Launches a mode of whatever guide crosses the source's line, with a peak of 1. Empty if no such mode is guided.
std::vector<Current> mode_currents(const Medium& medium, const Source& source);

}  // namespace phasor::waves
