#pragma once

#include <vector>

#include "sim/waves/curve.h"
#include "sim/waves/run.h"

namespace phasor::waves {

// The monitor's curves as they stand. The first has the monitor's own name.
std::vector<Curve> read_monitor(const Run& run, const Monitor& monitor);

}  // namespace phasor::waves
