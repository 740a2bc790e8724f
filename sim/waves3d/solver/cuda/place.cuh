#pragma once

#include "sim/waves3d/solver/cuda/quads.cuh"

namespace phasor::waves3d {

// Where a thread's cells lie. A row's last lane has the halo before its first, so that each pair of lanes has one
// sector; or else a copy would fetch every sector twice.
struct Place {
  Cell tile;
  int lane = static_cast<int>(threadIdx.x) % kLanes;
  // The shuffle tells the compiler that it is the same for all lanes.
  int warp = __shfl_sync(kAllLanes, static_cast<int>(threadIdx.x) / kLanes, 0);

  int x;  // the first one's, which may be outside the grid
  int y;
  bool is_active;  // or else its fields are zero
  bool owns_row;
  bool is_owned;
  int period;  // along x if some of its cells are across a periodic edge, or else zero
  int first_plane;
  int turns;

  PHASOR_DEVICE Place(const Tiling& tiling, Cell own, bool may_wrap) : tile(own) {
    const auto& [along_x, along_y, along_z] = tiling.axes;
    const int row = along_y.start(tile[1]) - kHalo + static_cast<int>(threadIdx.x) / kRowLanes;
    x = along_x.start(tile[0]) + ((lane + 1) % kRowLanes - 1) * kQuad;
    y = along_y.cell_at(row);
    is_active = along_y.holds(y) && row < along_y.start(tile[1] + 1) + kHalo && x <= along_x.start(tile[0] + 1) &&
                (along_x.is_periodic || (x >= 0 && x <= along_x.cells));
    owns_row = row >= along_y.start(tile[1]) && row < along_y.start(tile[1] + 1);
    is_owned = is_active && owns_row && x >= along_x.start(tile[0]) && x < along_x.start(tile[0] + 1);
    period = may_wrap && along_x.is_periodic && !(along_x.holds(x) && along_x.holds(x + kQuad - 1)) ? along_x.cells : 0;
    first_plane = along_z.start(tile[2]);
    turns = along_z.start(tile[2] + 1) - first_plane + 2 * kHalo - 1;
  }

  [[nodiscard]] PHASOR_DEVICE int wrapped_x(int k) const {
    return x + k < 1 ? x + k + period : (x + k > period ? x + k - period : x + k);
  }

  // Of `kCount` arrays, from the row that starts at that offset.
  template <int kCount>
  [[nodiscard]] PHASOR_DEVICE std::array<Quad, kCount> load(Planes planes, int row) const {
    std::array<Quad, kCount> quads{};
    if (is_active && period == 0) {
#pragma unroll
      for (int n = 0; n < kCount; ++n)
        quads[n] = unpacked(__ldg(reinterpret_cast<const float4*>(array_of(planes, n, row + x))));
    } else if (is_active) {
#pragma unroll
      for (int i = 0; i < kCount * kQuad; ++i)
        quads[i / kQuad][i % kQuad] = __ldg(array_of(planes, i / kQuad, row + wrapped_x(i % kQuad)));
    }
    return quads;
  }

  // The same into shared memory, `apart` quads apart, without waiting.
  template <int kCount>
  PHASOR_DEVICE void copy(Planes planes, int row, float4* to, int apart) const {
    if (is_active && period == 0) {
#pragma unroll
      for (int n = 0; n < kCount; ++n)
        __pipeline_memcpy_async(to + n * apart, array_of(planes, n, row + x), sizeof(float4));

    } else if (is_active) {
#pragma unroll 1
      for (int k = 0; k < kQuad; ++k) {
#pragma unroll
        for (int n = 0; n < kCount; ++n)
          __pipeline_memcpy_async(&to[n * apart].x + k, array_of(planes, n, row + wrapped_x(k)), sizeof(float));
      }
    }
  }

  // Of that many arrays from `first` on. The first lanes of a row each ask for one line.
  PHASOR_DEVICE void prefetch(Planes planes, int first, int count, int row) const {
    constexpr int kLineCells = 32;
    const int column = lane % kRowLanes;
    if (is_owned && column < 2 * count)
      prefetch_line(array_of(planes, first + column / 2, row + x - column * kQuad + column % 2 * kLineCells));
  }
};

}  // namespace phasor::waves3d
