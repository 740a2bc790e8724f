#pragma once

#include <climits>

#include "sim/waves/solver/cuda/pack.cuh"
#include "sim/waves/solver/gpu_regions.h"

namespace phasor::waves {

inline constexpr int kThreadRows = GpuTile::kColumns * GpuTile::kRows / kBlockThreads;
using ThreadCells = Pack<kThreadRows>;

// A spare row and column on each side let the outermost cells read neighbours; what they compute is never used.
struct TileFields {
  static constexpr int kPitch = GpuTile::kColumns + 1;
  static constexpr int kSize = (GpuTile::kRows + 2) * kPitch + 1;

  std::array<std::array<float, kSize>, 3> values;
  std::array<std::array<float4, GpuTile::kRows>, 2> y_stretch;  // by phase: scale, decay, inflow

  __device__ float& at(int component, int x, int y) { return values[component][(y + 1) * kPitch + x + 1]; }
};

// The coupling and the recipes of one thread's column of a tile. There are no registers for them, so they are read
// from the cache at each step, and the recipes' state is kept in the tile's scratch memory.
class TileMedia {
 public:
  __device__ TileMedia(const Pass& pass, const TileWork& work, const GpuTile& tile)
      : pass_(pass), scratch_(work.bulk_scratch + tile.bulk_scratch + threadIdx.x), planes_(tile.bulk_planes) {}

  // `x` and `rows` are as stored, or −1 outside the grid.
  __device__ __forceinline__ void load(int x, const std::array<int, kThreadRows>& rows) {
    x_ = x;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) rows_[j] = rows[j];
    rows_.back() = rows.back() < 0 ? -1 : pass_.y.resolve(rows.back() + 1);
    for (int plane = 0; plane < planes_; ++plane) {
      const auto state = ThreadCells::of([&](int j) {
        return pass_.bulk.box.contains(x, rows[j]) ? __ldg(pass_.in.bulk + pass_.bulk.offset(plane, x, rows[j])) : 0;
      });
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) kept(plane, j) = state[j];
    }
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      if (planes_ > 0 && pass_.bulk.slots[component] > 0) first_[component] = highest_recipe(component, INT_MAX);
    }
  }

  // centre(j, dx) gives the centres beside the column's cells, from before this step.
  template <Component kComponent, class Centres>
  __device__ __forceinline__ void apply(int level, const ThreadCells& before, ThreadCells& field,
                                        const Centres& centre) {
    if constexpr (kComponent != kCentre) couple<kComponent>(field, centre);
    const auto across = [&] {
      return ThreadCells::of([&](int j) {
        if constexpr (kComponent == kCentre) return 0.0F;
        return slopes_along(kComponent, [&](int dx, int dy) { return centre(j + dy, dx); });
      });
    };
    for (Share share = first_[kComponent]; share.number > 0;) {
      const RecipeStep recipe = pass_.recipes[share.number];
      const ThreadCells changed =
          with_recipe(recipe, pass_.recipe_poles, pass_.drive_at(pass_.first_step + level), before, field, across,
                      State{*this, pass_.bulk.first_plane(kComponent), share.cells});
      field = ThreadCells::of([&](int j) { return has(share.cells, j) ? changed[j] : field[j]; });
      if (share.is_last) break;
      share = highest_recipe(kComponent, share.number);
    }
  }

  __device__ __forceinline__ void store(int x, int first_row, Rect owned) const {
    for (int plane = 0; plane < planes_; ++plane) {
      const auto state = ThreadCells::of([&](int j) { return kept(plane, j); });
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) {
        if (owned.contains(x, first_row + j) && pass_.bulk.box.contains(x, first_row + j))
          pass_.out.bulk[pass_.bulk.offset(plane, x, first_row + j)] = state[j];
      }
    }
  }

 private:
  // The cells that follow one recipe.
  struct Share {
    int number = 0;
    unsigned cells = 0;
    bool is_last = true;
  };
  struct State {
    const TileMedia& media;
    int first;
    unsigned cells;

    [[nodiscard]] __device__ __forceinline__ ThreadCells get(int slot) const {
      return ThreadCells::of([&](int j) { return media.kept(first + slot, j); });
    }
    __device__ __forceinline__ void set(int slot, const ThreadCells& value) const {
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) {
        if (has(cells, j)) media.kept(first + slot, j) = value[j];
      }
    }
  };

  static __device__ __forceinline__ bool has(unsigned cells, int j) { return (cells >> j & 1U) != 0; }
  [[nodiscard]] __device__ __forceinline__ float& kept(int plane, int j) const {
    return scratch_[(plane * kThreadRows + j) * kBlockThreads];
  }
  [[nodiscard]] __device__ __forceinline__ float coefficient(int plane, int x, int j) const {
    const PlaneView view = pass_.planes[plane];
    if (x < 0 || rows_[j] < 0) return 0;
    return view.values ? __ldg(view.values + pass_.offset(x, rows_[j])) : view.constant;
  }

  [[nodiscard]] __device__ __forceinline__ Share highest_recipe(int component, int limit) const {
    const auto numbers =
        ThreadCells::of([&](int j) { return coefficient(recipe_plane(static_cast<Component>(component)), x_, j); });
    Share share;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      if (const auto number = static_cast<int>(numbers[j]); number < limit) share.number = max(share.number, number);
    }
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j) {
      const auto number = static_cast<int>(numbers[j]);
      share.cells |= number == share.number ? 1U << j : 0;
      share.is_last = share.is_last && (number == 0 || number >= share.number);
    }
    return share;
  }

  template <Component kFace, class Centres>
  __device__ __forceinline__ void couple(ThreadCells& field, const Centres& centre) const {
    if (!pass_.planes[kCouplingPlane].values && pass_.planes[kCouplingPlane].constant == 0) return;
    const int right = x_ < 0 ? -1 : pass_.x.resolve(x_ + 1);
    const auto upward = [&](int j, int dx) {
      return slope_along(coefficient(kCouplingPlane, dx == 0 ? x_ : right, j), centre(j - 1, dx), centre(j + 1, dx));
    };
    const auto sideways = [&](int j) {
      return slope_along(coefficient(kCouplingPlane, x_, j), centre(j, -1), centre(j, 1));
    };
    field = ThreadCells::of([&](int j) {
      return kFace == kXFace ? with_coupling(field[j], upward(j, 0), upward(j, 1))
                             : with_coupling(field[j], sideways(j), sideways(j + 1));
    });
  }

  const Pass& pass_;
  float* scratch_;
  int planes_;
  int x_ = 0;
  std::array<int, kThreadRows + 1> rows_{};
  std::array<Share, 3> first_{};  // by component
};

}  // namespace phasor::waves
