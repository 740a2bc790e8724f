#pragma once

#include <vector>

#include "sim/waves/solver/gpu_regions.h"

// Sorts the grid into those regions, and shares them out. It needs no GPU itself.
namespace phasor::waves {

// Factors on the estimated costs of the tiles and of the strips along the edges.
struct Balance {
  double tiles = 1;
  double edges = 1;
};

struct Regions {
  std::vector<Strip> runs;  // the strips before they are cut
  std::vector<Strip> strips;
  std::vector<int> warp_starts;  // each warp has a run of strips; there are whole blocks of warps, and then the end
  std::vector<GpuTile> tiles;
  int tile_blocks = 0;
  std::vector<TileSite> sites;
  int scratch_size = 0;
  std::vector<int> neighbours;  // the strips are numbered first, and then the tiles
  double cost = 0;              // of a pass
};

// Cuts the runs into strips, so that all the warps, and the tiles beside them, end together.
void share_among_warps(int multiprocessors, Balance balance, Regions& regions);
// After that.
void find_neighbours(const Grid& grid, Regions& regions);
// In the same unit as a loop's cost.
double tile_cost(const GpuTile& tile);

// Each part of every cell is owned by exactly one region.
Regions sort_into_regions(const Pass& pass, const Medium& medium, const SiteTable& sites, int multiprocessors,
                          ThreadPool& threads);

}  // namespace phasor::waves
