#pragma once

#include "sim/waves/cuda/regions.h"

// One block keeps a tile's fields in shared memory for a whole pass. Each thread has a short column of cells, whose
// coefficients and edge memory stay in its registers; the sites are shared out among all the threads.
namespace phasor::waves {

inline constexpr int kThreadRows = 6;
inline constexpr int kTileThreads = GpuTile::kColumns * GpuTile::kRows / kThreadRows;

// A spare row and column on each side let the outermost cells read neighbours; what they compute is never used.
struct TileFields {
  static constexpr int kPitch = GpuTile::kColumns + 1;
  static constexpr int kSize = (GpuTile::kRows + 2) * kPitch;

  std::array<std::array<float, kSize>, 3> values;
  std::array<std::array<float4, GpuTile::kRows>, 2> y_stretch;  // by phase: scale, decay, inflow

  __device__ float& at(int component, int x, int y) { return values[component][(y + 1) * kPitch + x + 1]; }
};

class TileColumn {
 public:
  __device__ TileColumn(const Pass& pass, Rect owned, TileFields& fields)
      : pass_(pass),
        fields_(fields),
        owned_(owned),
        column_(static_cast<int>(threadIdx.x) % GpuTile::kColumns),
        first_row_(static_cast<int>(threadIdx.x) / GpuTile::kColumns * kThreadRows),
        x_(pass.x.resolve(owned.x0 - kGpuSteps + column_)),
        x_stretched_(x_ >= 0 && pass.x.is_stretched(x_)) {}

  __device__ void load() {
    if (x_stretched_) x_stretch_ = {stretch_at(pass_.x, kFacePhase, x_), stretch_at(pass_.x, kCentrePhase, x_)};
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const int y = pass_.y.resolve(owned_.y0 - kGpuSteps + first_row_ + j);
      const bool inside = x_ >= 0 && y >= 0;
      const int at = inside ? pass_.offset(x_, y) : 0;
      Cell& cell = cells_[j];
#pragma unroll
      for (int plane = 0; plane < kPlanes; ++plane) cell.planes[plane] = inside ? pass_.planes[plane][at] : 0;
#pragma unroll
      for (int component = 0; component < 3; ++component)
        field(component, j) = inside ? __ldg(pass_.in.field[component] + at) : 0;
      const bool y_stretched = y >= 0 && pass_.y.is_stretched(y);
      y_stretched_ |= y_stretched ? 1U << j : 0;
#pragma unroll
      for (int phase = 0; phase < 2; ++phase) {
        if (inside && x_stretched_)
          cell.x_memory[phase] = pass_.in.x_memory[phase][y * pass_.x.slots + pass_.x.slot(x_)];
        if (inside && y_stretched) cell.y_memory[phase] = pass_.in.y_memory[phase][pass_.offset(x_, pass_.y.slot(y))];
        if (y_stretched && column_ == 0) fields_.y_stretch[phase][first_row_ + j] = stretch_at(pass_.y, phase, y);
      }
    }
  }

  __device__ void update_faces() {
    float centre = field(kCentre, 0);
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const float above = field(kCentre, j + 1);
      const float2 d = stretch(kFacePhase, j, {field(kCentre, j, 1) - centre, above - centre});
      advance(kXFace, j, d.x);
      advance(kYFace, j, d.y);
      centre = above;
    }
  }

  __device__ void update_centres() {
    float below = field(kYFace, -1);
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const float y_face = field(kYFace, j);
      const float2 d = stretch(kCentrePhase, j, {field(kXFace, j) - field(kXFace, j, -1), y_face - below});
      advance(kCentre, j, d.x + d.y);
      below = y_face;
    }
  }

  __device__ void store() {
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const int y = owned_.y0 - kGpuSteps + first_row_ + j;
      if (!owned_.contains(owned_.x0 - kGpuSteps + column_, y)) continue;
#pragma unroll
      for (int component = 0; component < 3; ++component)
        pass_.out.field[component][pass_.offset(x_, y)] = field(component, j);
#pragma unroll
      for (int phase = 0; phase < 2; ++phase) {
        if (x_stretched_) pass_.out.x_memory[phase][y * pass_.x.slots + pass_.x.slot(x_)] = cells_[j].x_memory[phase];
        if (y_stretched(j)) pass_.out.y_memory[phase][pass_.offset(x_, pass_.y.slot(y))] = cells_[j].y_memory[phase];
      }
    }
  }

 private:
  struct Cell {
    std::array<float, kPlanes> planes;
    std::array<float, 2> x_memory;
    std::array<float, 2> y_memory;
  };

  __device__ static float4 stretch_at(const AxisView& axis, int phase, int i) {
    const StretchView& s = axis.stretch[phase];
    return {s.scale[i], s.decay[i], s.inflow[i], 0};
  }

  __device__ float& field(int component, int j, int dx = 0) {
    return fields_.at(component, column_ + dx, first_row_ + j);
  }
  [[nodiscard]] __device__ bool y_stretched(int j) const { return (y_stretched_ >> j & 1U) != 0; }

  __device__ float2 stretch(Phase phase, int j, float2 d) {
    if (x_stretched_) {
      const float4 s = x_stretch_[phase];
      d.x = stretched(d.x, cells_[j].x_memory[phase], s.x, s.y, s.z);
    }
    if (y_stretched(j)) {
      const float4 s = fields_.y_stretch[phase][first_row_ + j];
      d.y = stretched(d.y, cells_[j].y_memory[phase], s.x, s.y, s.z);
    }
    return d;
  }

  __device__ void advance(Component component, int j, float difference) {
    float& value = field(component, j);
    value = next(value, difference, cells_[j].planes[gain_plane(component)], cells_[j].planes[keep_plane(component)]);
  }

  const Pass& pass_;
  TileFields& fields_;
  Rect owned_;
  int column_;
  int first_row_;
  int x_;
  bool x_stretched_;
  unsigned y_stretched_ = 0;
  std::array<float4, 2> x_stretch_{};
  std::array<Cell, kThreadRows> cells_{};
};

struct TileWork {
  const GpuTile* tiles;
  const TileSite* sites;
  float* scratch;
};

__device__ inline void apply_tile_sites(const Pass& pass, const TileWork& work, int begin, int end, int level,
                                        TileFields& fields) {
  __syncthreads();
  if (begin == end) return;
  for (int i = begin + static_cast<int>(threadIdx.x); i < end; i += kTileThreads) {
    const TileSite entry = work.sites[i];
    const Site site = pass.sites[entry.site];
    float& field = fields.at(entry.component, entry.x, entry.y);
    field = apply_site(pass, site, tile_site_step(pass, entry, site, work.scratch, level), field,
                       [&](int dx, int dy) { return fields.at(kCentre, entry.x + dx, entry.y + dy); });
  }
  __syncthreads();
}

__device__ inline void advance_tile(const Pass& pass, const TileWork& work) {
  __shared__ TileFields fields;
  const GpuTile tile = work.tiles[blockIdx.x];
  TileColumn column(pass, tile.owned, fields);
  column.load();
  __syncthreads();
  for (int level = 0; level < pass.steps; ++level) {
    column.update_faces();
    apply_tile_sites(pass, work, tile.site_starts[0], tile.site_starts[1], level, fields);
    column.update_centres();
    apply_tile_sites(pass, work, tile.site_starts[1], tile.site_starts[2], level, fields);
  }
  column.store();
}

}  // namespace phasor::waves
