#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/waves/pass.h"

namespace phasor::waves {

// A piece of the grid that one thread advances by several steps, recomputing a halo that its neighbours own.
struct CpuTile {
  static constexpr int kSteps = 16;  // in a pass, and so the width of the halo

  Rect owned;
  Rect area;  // with the halo, which ends at a wall and wraps at a seam
  Uniformity uniformity{};
  bool coupled = false;
  // For each phase: the sites in row order, with x and y from the corner of `area`, and where each row's sites start.
  std::array<std::vector<TileSite>, 2> sites{};
  std::array<std::vector<int>, 2> row_starts{};
};

// The floats that sweep_tile() needs for a tile.
std::size_t sweep_workspace(const CpuTile& tile);

// Moves up the tile once with a few rows in cache, each a step behind the one above it.
void sweep_tile(const Pass& pass, const CpuTile& tile, float* workspace, float* site_scratch);

}  // namespace phasor::waves
