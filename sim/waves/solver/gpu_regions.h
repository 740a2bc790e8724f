#pragma once

#include <array>

#include "sim/waves/solver/loops.h"
#include "sim/waves/solver/pass.h"

// The regions of the GPU kernel's two parts.
namespace phasor::waves {

inline constexpr int kGpuSteps = 8;  // in a pass, and so the width of every halo
inline constexpr int kWarpSize = 32;
inline constexpr unsigned kWholeWarp = ~0U;
inline constexpr int kBlockWarps = 8;
inline constexpr int kBlockThreads = kBlockWarps * kWarpSize;
inline constexpr int kLeastSharedBytes = 64 * 1024;  // that a block can have, on the oldest card
inline constexpr int kMostSharedBytes = 96 * 1024;   // on any later one

// Each cost is of a row of a strip. Those that the benchmark uses are timed on an H200; the rest go by their
// instructions.
inline constexpr auto kStripLoops = std::to_array<UpdateLoop>({
    {.cost = 1},
    {.cost = 1.15, .is_lossy = true},
    {.cost = 1.1, .varying = UpdateLoop::Varying::centres},
    {.cost = 1.4, .varying = UpdateLoop::Varying::centres, .is_lossy = true},
    {.cost = 1.38, .varying = UpdateLoop::Varying::faces, .lane_columns = 2},
    {.cost = 1.8, .varying = UpdateLoop::Varying::faces, .is_lossy = true, .lane_columns = 2},
    {.cost = 1.68, .is_lossy = true, .centre_slots = 1},
    {.cost = 2.6, .is_lossy = true, .centre_slots = 2},
    {.cost = 1.5, .is_lossy = true, .centre_slots = 3, .lane_columns = 2},
    {.cost = 1.75, .is_lossy = true, .centre_slots = 4, .lane_columns = 2},
    {.cost = 2.1, .is_lossy = true, .centre_slots = 5, .lane_columns = 2},
    {.cost = 2.3, .is_lossy = true, .centre_slots = 6, .lane_columns = 2},
    {.cost = 1.36, .is_lossy = true, .face_slots = 1, .lane_columns = 2},
    {.cost = 1.9, .is_lossy = true, .face_slots = 2, .lane_columns = 2},
    {.cost = 2.6, .is_lossy = true, .face_slots = 3, .lane_columns = 2},
    {.cost = 3.4, .is_lossy = true, .face_slots = 4, .lane_columns = 2},
    {.cost = 2.3, .is_lossy = true, .face_slots = 5, .lane_columns = 1},
    {.cost = 2.6, .is_lossy = true, .face_slots = 6, .lane_columns = 1},
    {.cost = 1.7, .is_lossy = true, .centre_slots = 1, .face_slots = 1, .lane_columns = 2},
    {.cost = 4.6, .is_lossy = true, .centre_slots = 1, .is_active = true, .lane_columns = 2},
    {.cost = 5, .is_lossy = true, .centre_slots = 5, .is_active = true, .lane_columns = 2},
    {.cost = 5, .is_lossy = true, .face_slots = 1, .is_active = true, .lane_columns = 2},
    {.cost = 13, .is_lossy = true, .face_slots = 2, .is_active = true, .lane_columns = 2},
    {.cost = 7, .is_lossy = true, .face_slots = 5, .is_active = true, .lane_columns = 1},
    {.cost = 1.4, .is_lossy = true, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 1.78, .is_lossy = true, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
    {.cost = 1.75, .is_lossy = true, .centre_slots = 1, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 2.15, .is_lossy = true, .centre_slots = 1, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
    {.cost = 2.1, .is_lossy = true, .centre_slots = 2, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 2.5, .is_lossy = true, .centre_slots = 2, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
    {.cost = 3.4, .is_lossy = true, .face_slots = 2, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 4, .is_lossy = true, .face_slots = 2, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
    {.cost = 2.6, .is_lossy = true, .face_slots = 1, .edges = UpdateLoop::Edges::x, .lane_columns = 2},
    {.cost = 2.75, .is_lossy = true, .face_slots = 1, .edges = UpdateLoop::Edges::y, .lane_columns = 2},
});
constexpr int strip_width(const UpdateLoop& loop) { return loop.lane_columns * kWarpSize - 2 * kGpuSteps; }

// A region's run of the list of neighbours: those that own some of it or of its halo.
struct Neighbours {
  int begin = 0;
  int end = 0;
};

// A region with no site, which one warp streams through registers.
struct Strip {
  static constexpr int kHaloRows = 2 * kGpuSteps;

  Rect owned;
  int loop = 0;
  Constants constants{};
  int part = 0;  // of a complex field: real or imaginary
  Neighbours neighbours{};
};

// A region that may hold anything, kept by one block in shared memory.
struct GpuTile {
  static constexpr int kColumns = 64;  // with the halo
  static constexpr int kRows = 48;
  static constexpr int kCells = kColumns * kRows;
  static constexpr int kFieldBytes = 53 * 1024;  // of shared memory
  static constexpr int kEdgePlanes = 4;          // of state, for the absorbing layers
  static constexpr int kWidth = kColumns - 2 * kGpuSteps;
  static constexpr int kHeight = kRows - 2 * kGpuSteps;
  static constexpr int kSeamColumns = kColumns / 2;
  static constexpr int kSeamWidth = kSeamColumns - 2 * kGpuSteps;

  enum class Kind : std::uint8_t {
    plain,
    rich,  // it has coupling or recipes
    seam,  // it is rich, and reaches across a Bloch edge; so it holds both parts of the field, side by side
  };

  Rect owned;
  std::array<int, 3> site_starts{};  // the faces' sites, the centres' sites, the end
  Kind kind = Kind::plain;
  int site_state = 0;  // floats
  bool is_coupled = false;
  int active_fields = 0;  // of a cell's three, those that may be nonlinear, amplified or modulated
  int bulk_planes = 0;    // none if it has no recipes
  int part = 0;
  Neighbours neighbours{};

  // The recipes' numbers are three more.
  [[nodiscard]] constexpr int spare_planes() const { return kEdgePlanes + (bulk_planes > 0 ? bulk_planes + 3 : 0); }
};

// By the pass's number, even or odd, and then by the part of the field.
struct GpuPasses {
  std::array<std::array<Pass, 2>, 2> of;
};

// What the kernel is given of the regions.
struct GpuWork {
  const Strip* strips;
  int strip_count;
  const int* warp_starts;
  int strip_blocks;

  const GpuTile* tiles;
  int tile_count;
  const TileSite* sites;
  std::array<float*, 2> scratch;  // for the sites' state during a pass, by part
  float* spare;                   // each block's room for more planes of a tile; null if shared memory has that
  int spare_planes;

  const int* neighbours;
  unsigned* progress;  // the passes that each region has ended
  unsigned* tickets;   // the tiles that have been taken
  int passes = 0;
  unsigned passes_before = 0;  // in earlier launches
  unsigned tickets_before = 0;
};

}  // namespace phasor::waves
