#pragma once

#include <array>
#include <vector>

#include "sim/waves/solver/loops.h"
#include "sim/waves/solver/pass.h"

// Sorts the grid into the regions of the GPU kernel's two parts. It needs no GPU itself.
namespace phasor::waves {

inline constexpr int kGpuSteps = 8;  // in a pass, and so the width of every halo
inline constexpr int kWarpSize = 32;
inline constexpr int kBlockWarps = 8;
inline constexpr int kBlockThreads = kBlockWarps * kWarpSize;

// Each cost is of a row of a strip. Those that the benchmark uses are tuned on an H200, and the rest are estimates.
inline constexpr auto kStripLoops = std::to_array<UpdateLoop>({
    {.cost = 1},
    {.cost = 1.1, .is_lossy = true},
    {.cost = 1.15, .varying = UpdateLoop::Varying::centres},
    {.cost = 2.3, .varying = UpdateLoop::Varying::centres, .is_lossy = true},
    {.cost = 1.15, .varying = UpdateLoop::Varying::faces, .lane_columns = 2},
    {.cost = 1.7, .varying = UpdateLoop::Varying::faces, .is_lossy = true, .lane_columns = 2},
    {.cost = 1.45, .is_lossy = true, .centre_slots = 1},
    {.cost = 1.9, .is_lossy = true, .centre_slots = 2},
    {.cost = 1.3, .is_lossy = true, .centre_slots = 3, .lane_columns = 2},
    {.cost = 1.3, .is_lossy = true, .centre_slots = 4, .lane_columns = 2},
    {.cost = 1.5, .is_lossy = true, .centre_slots = 5, .lane_columns = 2},
    {.cost = 1.7, .is_lossy = true, .centre_slots = 6, .lane_columns = 2},
    {.cost = 2.5, .is_lossy = true, .face_slots = 1},
    {.cost = 1.3, .is_lossy = true, .face_slots = 2, .lane_columns = 2},
    {.cost = 1.8, .is_lossy = true, .face_slots = 3, .lane_columns = 2},
    {.cost = 2.4, .is_lossy = true, .face_slots = 4, .lane_columns = 2},
    {.cost = 1.2, .is_lossy = true, .centre_slots = 1, .face_slots = 1, .lane_columns = 2},
    {.cost = 1.2, .is_lossy = true, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 1.8, .is_lossy = true, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
    {.cost = 1.8, .is_lossy = true, .centre_slots = 1, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 2.0, .is_lossy = true, .centre_slots = 1, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
    {.cost = 1.8, .is_lossy = true, .face_slots = 1, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 2.2, .is_lossy = true, .face_slots = 1, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
});
constexpr int strip_width(const UpdateLoop& loop) { return loop.lane_columns * kWarpSize - 2 * kGpuSteps; }

// A region with no site, which one warp streams through registers.
struct Strip {
  static constexpr int kHaloRows = 2 * kGpuSteps;

  Rect owned;
  int loop = 0;
  Constants constants{};
};

// A region that may hold anything, kept by one block in shared memory.
struct GpuTile {
  static constexpr int kColumns = 64;  // with the halo
  static constexpr int kRows = 48;
  static constexpr int kWidth = kColumns - 2 * kGpuSteps;
  static constexpr int kHeight = kRows - 2 * kGpuSteps;

  Rect owned;
  std::array<int, 3> site_starts{};  // the faces' sites, the centres' sites, the end
  bool is_rich = false;              // it has coupling or recipes
  int bulk_planes = 0;               // none if it has no recipes
  std::size_t bulk_scratch = 0;      // where it keeps their state during a pass
};

// What the kernel is given of each kind of region.
struct StripWork {
  const Strip* strips;
  const int* starts;  // of each warp's run of them
  int blocks;
};
struct TileWork {
  const GpuTile* tiles;
  const TileSite* sites;
  float* scratch;
  float* bulk_scratch;
};

struct Regions {
  std::vector<Strip> strips;
  std::vector<int> warp_starts;  // each warp has a run of strips; there are whole blocks of warps, and then the end
  std::vector<GpuTile> tiles;
  std::vector<TileSite> sites;
  int scratch_size = 0;
  std::size_t bulk_scratch_size = 0;
};

// Cuts the runs into the regions' strips, so that all the warps, and the tiles beside them, end together.
void share_among_warps(const std::vector<Strip>& runs, int multiprocessors, Regions& regions);
// In the same unit as a loop's cost.
double tile_cost(const GpuTile& tile);

// Every cell is owned by exactly one region.
Regions sort_into_regions(const Pass& pass, const Medium& medium, const SiteTable& sites, int multiprocessors,
                          ThreadPool& threads);

}  // namespace phasor::waves
