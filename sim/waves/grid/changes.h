#pragma once

#include <vector>

#include "sim/waves/grid/grid.h"
#include "sim/waves/model/scene.h"

namespace phasor::waves {

// Which of the grid's squares of `side` cells can have other coefficients after an edit, row by row.
std::vector<bool> changed_blocks(const Scene& before, const Scene& after, const Grid& grid, int side);

}  // namespace phasor::waves
