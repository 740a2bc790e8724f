#pragma once

#include "sim/waves/solver/cpu/tile.h"

namespace phasor::waves {

// The floats that sweep_tile() needs for a tile.
std::size_t sweep_workspace(const CpuTile& tile);

// Moves up the tile once with a few rows in cache, each a step behind the one above it.
void sweep_tile(const Pass& pass, const CpuTile& tile, const float* halo, float* workspace, float* site_scratch);

}  // namespace phasor::waves
