#pragma once

#include "sim/waves/solver/cuda/tile_media.cuh"

// One block keeps a tile for a whole pass. Each thread has a short column of cells in its registers, and shows their
// fields to its neighbours in shared memory. The sites are shared out among all the threads, and change those copies.
namespace phasor::waves {

// A rich tile has coupling or recipes too.
template <bool kRich>
class TileColumn {
 public:
  __device__ TileColumn(const Pass& pass, const TileWork& work, const GpuTile& tile, TileFields& fields)
      : pass_(pass),
        fields_(fields),
        media_(pass, work, tile),
        owned_(tile.owned),
        column_(static_cast<int>(threadIdx.x) % GpuTile::kColumns),
        first_row_(static_cast<int>(threadIdx.x) / GpuTile::kColumns * kThreadRows),
        x_(pass.x.resolve(owned_.x0 - kGpuSteps + column_)),
        x_stretched_(x_ >= 0 && pass.x.is_stretched(x_)) {}

  __device__ void load() {
    std::array<int, kThreadRows> rows{};  // as stored, or −1
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const int y = owned_.y0 - kGpuSteps + first_row_ + j;
      if (j == 0 || !pass_.y.periodic) {
        rows[j] = j == 0 ? pass_.y.resolve(y) : (y >= 0 && y < pass_.y.total ? y : -1);
      } else {
        rows[j] = rows[j - 1] + 1 == pass_.y.total ? 0 : rows[j - 1] + 1;
      }
      y_stretched_ |= rows[j] >= 0 && pass_.y.is_stretched(rows[j]) ? 1U << j : 0;
    }
    load_cells(rows);
    if constexpr (kRich) media_.load(x_, rows);
    if (x_stretched_) load_x_edge(rows);
    if (y_stretched_ != 0) load_y_edge(rows);
    show(kCentre);
  }

  __device__ void update_faces(bool has_sites, int level) {
    Differences d;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const float centre = cells_[j].field[kCentre];
      const float above = j + 1 < kThreadRows ? cells_[j + 1].field[kCentre] : shown(kCentre, kThreadRows);
      d[j] = {shown(kCentre, j, 1) - centre, above - centre};
    }
    stretch(kFacePhase, d);
    advance<kXFace>(level, [&](int j) { return d[j].x; });
    advance<kYFace>(level, [&](int j) { return d[j].y; });
    show(kXFace);
    has_sites ? show(kYFace) : show(kYFace, kThreadRows - 1);
  }

  __device__ void update_centres(int level) {
    Differences d;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const std::array<float, 3>& own = cells_[j].field;
      const float below = j > 0 ? cells_[j - 1].field[kYFace] : shown(kYFace, -1);
      d[j] = {own[kXFace] - shown(kXFace, j, -1), own[kYFace] - below};
    }
    stretch(kCentrePhase, d);
    advance<kCentre>(level, [&](int j) { return d[j].x + d[j].y; });
    show(kCentre);
  }

  // After the sites have changed what is shown.
  __device__ void upload(Component component) {
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) cells_[j].field[component] = shown(component, j);
  }

  __device__ void store() {
    if constexpr (kRich) media_.store(owned_.x0 - kGpuSteps + column_, owned_.y0 - kGpuSteps + first_row_, owned_);
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const int y = owned_.y0 - kGpuSteps + first_row_ + j;
      if (!owned_.contains(owned_.x0 - kGpuSteps + column_, y)) continue;
#pragma unroll
      for (int component = 0; component < 3; ++component)
        pass_.out.field[component][pass_.offset(x_, y)] = cells_[j].field[component];
#pragma unroll
      for (int phase = 0; phase < 2; ++phase) {
        if (x_stretched_) pass_.out.x_memory[phase][y * pass_.x.slots + pass_.x.slot(x_)] = cells_[j].x_memory[phase];
        if (y_stretched(j)) pass_.out.y_memory[phase][pass_.offset(x_, pass_.y.slot(y))] = cells_[j].y_memory[phase];
      }
    }
  }

 private:
  using Differences = std::array<float2, kThreadRows>;

  struct Cell {
    std::array<float, 3> field;
    std::array<float, kCouplingPlane> planes;  // the gains and the keeps
    std::array<float, 2> x_memory;
    std::array<float, 2> y_memory;
  };

  __device__ static float4 stretch_at(const AxisView& axis, int phase, int i) {
    const StretchView& s = axis.stretch[phase];
    return {s.scale[i], s.decay[i], s.inflow[i], 0};
  }

  __device__ float& shown(int component, int j, int dx = 0) {
    return fields_.at(component, column_ + dx, first_row_ + j);
  }
  __device__ __forceinline__ void show(Component component, int from = 0) {
#pragma unroll
    for (int j = from; j < kThreadRows; ++j) shown(component, j) = cells_[j].field[component];
  }
  [[nodiscard]] __device__ bool y_stretched(int j) const { return (y_stretched_ >> j & 1U) != 0; }

  // Outside the grid, all stays zero.
  __device__ __forceinline__ void load_cells(const std::array<int, kThreadRows>& rows) {
    const auto inside = [&](int j) { return x_ >= 0 && rows[j] >= 0; };
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
#pragma unroll
      for (int component = 0; component < 3; ++component)
        cells_[j].field[component] = inside(j) ? __ldg(pass_.in.field[component] + pass_.offset(x_, rows[j])) : 0;
    }
#pragma unroll
    for (int plane = 0; plane < kCouplingPlane; ++plane) {
      const PlaneView view = pass_.planes[plane];
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) cells_[j].planes[plane] = inside(j) ? view.constant : 0;
      if (!view.values) continue;
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) {
        if (inside(j)) cells_[j].planes[plane] = __ldg(view.values + pass_.offset(x_, rows[j]));
      }
    }
  }

  __device__ __forceinline__ void load_x_edge(const std::array<int, kThreadRows>& rows) {
#pragma unroll
    for (int phase = 0; phase < 2; ++phase) {
      x_stretch_[phase] = stretch_at(pass_.x, phase, x_);
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) {
        if (rows[j] >= 0)
          cells_[j].x_memory[phase] = __ldg(pass_.in.x_memory[phase] + (rows[j] * pass_.x.slots + pass_.x.slot(x_)));
      }
    }
  }

  __device__ __forceinline__ void load_y_edge(const std::array<int, kThreadRows>& rows) {
    int own_row = -1;  // the first few threads each fetch one row's coefficients
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      if (y_stretched(j) && column_ % kThreadRows == j) own_row = rows[j];
#pragma unroll
      for (int phase = 0; phase < 2; ++phase) {
        if (y_stretched(j) && x_ >= 0)
          cells_[j].y_memory[phase] = __ldg(pass_.in.y_memory[phase] + pass_.offset(x_, pass_.y.slot(rows[j])));
      }
    }
    if (const int phase = column_ / kThreadRows; phase < 2 && own_row >= 0)
      fields_.y_stretch[phase][first_row_ + column_ % kThreadRows] = stretch_at(pass_.y, phase, own_row);
  }

  __device__ __forceinline__ void stretch(Phase phase, Differences& d) {
    if (x_stretched_) {
      const float4 s = x_stretch_[phase];
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) d[j].x = stretched(d[j].x, cells_[j].x_memory[phase], s.x, s.y, s.z);
    }
    if (y_stretched_ == 0) return;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const float4 s = fields_.y_stretch[phase][first_row_ + j];
      if (y_stretched(j)) d[j].y = stretched(d[j].y, cells_[j].y_memory[phase], s.x, s.y, s.z);
    }
  }

  template <Component kComponent, class Difference>
  __device__ __forceinline__ void advance(int level, const Difference& difference) {
    const auto before = ThreadCells::of([&](int j) { return cells_[j].field[kComponent]; });
    auto after = ThreadCells::of([&](int j) {
      return next(before[j], difference(j), cells_[j].planes[gain_plane(kComponent)],
                  cells_[j].planes[keep_plane(kComponent)]);
    });
    if constexpr (kRich)
      media_.template apply<kComponent>(level, before, after, [&](int j, int dx) { return shown(kCentre, j, dx); });
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) cells_[j].field[kComponent] = after[j];
  }

  const Pass& pass_;
  TileFields& fields_;
  TileMedia media_;
  Rect owned_;
  int column_;
  int first_row_;
  int x_;
  bool x_stretched_;
  unsigned y_stretched_ = 0;
  std::array<float4, 2> x_stretch_{};
  std::array<Cell, kThreadRows> cells_{};
};

__device__ inline void apply_tile_sites(const Pass& pass, const TileWork& work, int begin, int end, int level,
                                        TileFields& fields) {
  for (int i = begin + static_cast<int>(threadIdx.x); i < end; i += kBlockThreads) {
    const TileSite entry = work.sites[i];
    const Site site = pass.sites[entry.site];
    float& field = fields.at(entry.component, entry.x, entry.y);
    field = apply_site(pass, site, tile_site_step(pass, entry, site, work.scratch, level), field,
                       [&](int dx, int dy) { return fields.at(kCentre, entry.x + dx, entry.y + dy); });
  }
  __syncthreads();
}

template <bool kRich>
__device__ __forceinline__ void advance_tile(const Pass& pass, const TileWork& work, const GpuTile& tile,
                                             TileFields& fields) {
  const auto [faces, centres, end] = tile.site_starts;
  TileColumn<kRich> column(pass, work, tile, fields);
  column.load();
  __syncthreads();
  for (int level = 0; level < pass.steps; ++level) {
    column.update_faces(faces < centres, level);
    __syncthreads();
    if (faces < centres) {
      apply_tile_sites(pass, work, faces, centres, level, fields);
      column.upload(kXFace);
      column.upload(kYFace);
    }
    column.update_centres(level);
    __syncthreads();
    if (centres < end) {
      apply_tile_sites(pass, work, centres, end, level, fields);
      column.upload(kCentre);
    }
  }
  column.store();
}

__device__ __forceinline__ void advance_tile(const Pass& pass, const TileWork& work, const GpuTile tile) {
  __shared__ TileFields fields;
  tile.is_rich ? advance_tile<true>(pass, work, tile, fields) : advance_tile<false>(pass, work, tile, fields);
}

}  // namespace phasor::waves
