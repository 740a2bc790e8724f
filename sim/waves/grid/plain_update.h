#pragma once

#include "sim/waves/grid/coefficients.h"

namespace phasor::waves {

// The update of a field in one linear medium, on any grid with that time step. `damping` is as for discretised().
Coefficients plain_update(const Response& medium, double dt, double damping = 0);

}  // namespace phasor::waves
