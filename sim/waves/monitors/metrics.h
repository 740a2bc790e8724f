#pragma once

#include <vector>

#include "sim/waves/monitors/finality.h"
#include "sim/waves/solver/run.h"

namespace phasor::waves {

// The numbers by which a run's readings are judged. A scene has the same ones on any grid, but for resonances that
// only one grid finds.
std::vector<Metrics> metrics_of(const Run& run);

}  // namespace phasor::waves
