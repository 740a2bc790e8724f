#pragma once

#include <array>
#include <vector>

#include "sim/waves/solver/pass.h"

// Sorts the grid into the regions of the GPU kernel's two parts. It needs no GPU itself.
namespace phasor::waves {

inline constexpr int kGpuSteps = 8;  // in a pass, and so the width of every halo
inline constexpr int kWarpSize = 32;
inline constexpr int kBlockWarps = 8;
inline constexpr int kBlockThreads = kBlockWarps * kWarpSize;

// A plain, lossless region that one warp streams through registers.
struct Strip {
  static constexpr int kWidth = 128 - 2 * kGpuSteps;
  enum class Gains { uniform, centres_vary, faces_vary };

  Rect owned;
  Gains gains = Gains::uniform;
  std::array<float, 3> constant{};  // the gains that do not vary
};

// A region that may hold anything, kept by one block in shared memory.
struct GpuTile {
  static constexpr int kColumns = 64;  // with the halo
  static constexpr int kRows = 48;
  static constexpr int kWidth = kColumns - 2 * kGpuSteps;
  static constexpr int kHeight = kRows - 2 * kGpuSteps;

  Rect owned;
  std::array<int, 3> site_starts{};  // the faces' sites, the centres' sites, the end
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
};

struct Regions {
  std::vector<Strip> strips;
  std::vector<int> warp_starts;  // each warp has a run of strips; there are whole blocks of warps, and then the end
  std::vector<GpuTile> tiles;
  std::vector<TileSite> sites;
  int scratch_size = 0;
};

// Cuts the runs into the regions' strips, so that all the warps, and the tiles beside them, end together.
void share_among_warps(const std::vector<Strip>& runs, std::size_t tiles, int multiprocessors, Regions& regions);

// Every cell is owned by exactly one region.
Regions sort_into_regions(const Pass& pass, const Medium& medium, const SiteTable& sites, int multiprocessors,
                          ThreadPool& threads);

}  // namespace phasor::waves
