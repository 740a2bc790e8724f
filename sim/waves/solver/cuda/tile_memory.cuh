#pragma once

#include <climits>

#include "sim/waves/solver/cuda/pack.cuh"
#include "sim/waves/solver/gpu_regions.h"

// One block keeps a tile for a whole pass, and each of its threads has a short column of the cells.
namespace phasor::waves {

inline constexpr int kThreadRows = GpuTile::kCells / kBlockThreads;
using ThreadCells = Pack<kThreadRows>;

// A bit for each cell of a thread's column.
struct CellSet {
  unsigned bits = 0;

  template <class Holds>
  static __device__ __forceinline__ CellSet where(const Holds& holds) {
    CellSet set;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) set.bits |= holds(j) ? 1U << j : 0;
    return set;
  }
  [[nodiscard]] __device__ __forceinline__ bool has(int j) const { return (bits >> j & 1U) != 0; }
  [[nodiscard]] __device__ __forceinline__ bool empty() const { return bits == 0; }
  [[nodiscard]] __device__ __forceinline__ ThreadCells choose(const ThreadCells& in, const ThreadCells& out) const {
    return ThreadCells::of([&](int j) { return has(j) ? in[j] : out[j]; });
  }
  // The others are zero. They read the plane's first cell, which is quicker than a branch.
  template <class Offset>
  [[nodiscard]] __device__ __forceinline__ ThreadCells read(const float* plane, const Offset& offset) const {
    return choose(ThreadCells::of([&](int j) { return plane[has(j) ? offset(j) : 0]; }), ThreadCells::all(0));
  }
  template <class Offset>
  // NOLINTNEXTLINE(readability-non-const-parameter): it is written
  __device__ __forceinline__ void write(float* plane, const Offset& offset, const ThreadCells& cells) const {
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      if (has(j)) plane[offset(j)] = cells[j];
    }
  }
};

// Where a thread's column is in its tile, and in the grid.
struct ColumnPlace {
  int column;
  int first_row;
  int x;  // as stored, or −1 outside the grid
  int y;  // of its first cell, not yet wrapped
  CellSet owned;

  __device__ __forceinline__ ColumnPlace(const Pass& pass, const GpuTile& tile, int columns)
      : column(static_cast<int>(threadIdx.x) % GpuTile::kColumns),
        first_row(static_cast<int>(threadIdx.x) / GpuTile::kColumns * kThreadRows),
        x(pass.x.resolve(tile.owned.x0 - kGpuSteps + column % columns)),
        y(tile.owned.y0 - kGpuSteps + first_row),
        owned(CellSet::where(
            [&](int j) { return tile.owned.contains(tile.owned.x0 - kGpuSteps + column % columns, y + j); })) {}
};

// The rows that its cells are stored in.
struct ColumnRows {
  std::array<int, kThreadRows> stored;
  CellSet in_grid;

  __device__ __forceinline__ ColumnRows(const AxisView& axis, const ColumnPlace& place) {
    const int period = axis.periodic ? axis.total : INT_MAX;
    int row = axis.periodic ? wrapped(place.y, period) : place.y;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j, row = row + 1 == period ? 0 : row + 1) stored[j] = row;
    in_grid = CellSet::where([&](int j) { return place.x >= 0 && axis.holds(stored[j]); });
  }
  [[nodiscard]] __device__ __forceinline__ ThreadCells read(PlaneView plane, int pitch, int x) const {
    if (!plane.values) return in_grid.choose(ThreadCells::all(plane.constant), ThreadCells::all(0));
    return in_grid.read(plane.values, [&](int j) { return stored[j] * pitch + x; });
  }
};

// A tile reads its planes one after another. This has the L2 cache fetch them all at once.
__device__ __forceinline__ void prefetch_tile(const Pass& pass, const GpuWork& work, const GpuTile& tile) {
  constexpr int kInRow = 5;  // threads, each for 16 cells
  const auto prefetch = [](const void* from) { asm volatile("prefetch.global.L2 [%0];" ::"l"(from)); };
  const int thread = static_cast<int>(threadIdx.x);
  const int x = tile.owned.x0 - kGpuSteps + thread % kInRow * 16;
  const int y = tile.owned.y0 - kGpuSteps + thread / kInRow;
  if (tile.owned.grown(kGpuSteps).contains(x - kGpuSteps * (thread % kInRow > 0 ? 1 : 0), y) && pass.x.holds(x) &&
      pass.y.holds(y)) {
    const int at = pass.offset(x, y);
    for (const float* field : pass.in.field) prefetch(field + at);
    for (const PlaneView& plane : pass.planes) {
      if (plane.values) prefetch(plane.values + at);
    }
    for (int plane = 0; plane < tile.bulk_planes && pass.bulk.box.contains(x, y); ++plane)
      prefetch(pass.in.bulk + pass.bulk.offset(plane, x, y));
  }
  if (const int i = tile.site_starts[0] + kBlockThreads - 1 - thread; i < tile.site_starts[2])
    prefetch(pass.sites + work.sites[i].site);
}

// What the threads show each other, in shared memory. A spare row and column on each side let the outermost cells read
// neighbours; what they compute is never used.
struct TileFields {
  static constexpr int kPitch = GpuTile::kColumns + 1;
  static constexpr int kSize = (GpuTile::kRows + 2) * kPitch + 1;
  static constexpr int kCoupling = 3;  // after the components

  std::array<std::array<float, kSize>, 4> values;
  std::array<std::array<float4, GpuTile::kRows>, 2> y_stretch;  // by phase: scale, decay, inflow
  unsigned next_ticket;

  __device__ __forceinline__ float& at(int component, int x, int y) {
    return values[component][(y + 1) * kPitch + x + 1];
  }
  // Of a tile at a seam: the other part of the field, near the cell at (x, y).
  __device__ __forceinline__ float other_part(int component, int x, int y, int dx, int dy) {
    return at(component, (x ^ GpuTile::kSeamColumns) + dx, y + dy);
  }
};
static_assert(sizeof(TileFields) <= GpuTile::kFieldBytes);

// Planes of a thread's own state that it has no registers for. They follow the fields in shared memory, if they fit.
class SparePlanes {
 public:
  __device__ __forceinline__ SparePlanes(const GpuWork& work, TileFields& fields)
      : own_((work.spare ? work.spare + (blockIdx.x - work.strip_blocks) * work.spare_planes * GpuTile::kCells
                         : reinterpret_cast<float*>(reinterpret_cast<std::byte*>(&fields) + GpuTile::kFieldBytes)) +
             threadIdx.x * kGroup) {}

  [[nodiscard]] __device__ __forceinline__ ThreadCells get(int plane) const {
    ThreadCells cells;
#pragma unroll
    for (int j = 0; j < kThreadRows; j += kGroup) {
      const auto group = Pack<kGroup>::load(place(plane, j));
#pragma unroll
      for (int k = 0; k < kGroup; ++k) cells[j + k] = group[k];
    }
    return cells;
  }
  __device__ __forceinline__ void set(int plane, const ThreadCells& cells) const {
#pragma unroll
    for (int j = 0; j < kThreadRows; j += kGroup)
      Pack<kGroup>::of([&](int k) { return cells[j + k]; }).store(place(plane, j));
  }

 private:
  static constexpr int kGroup = 4;  // cells in one access

  [[nodiscard]] __device__ __forceinline__ float* place(int plane, int j) const {
    return own_ + (plane * kThreadRows + j) * kBlockThreads;
  }

  float* own_;
};

}  // namespace phasor::waves
