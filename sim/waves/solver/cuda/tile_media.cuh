#pragma once

#include "sim/waves/solver/cuda/tile_memory.cuh"

namespace phasor::waves {

// The coupling and the recipes of one thread's column of a tile. The recipes' state is in the spare planes.
class TileMedia {
 public:
  __device__ __forceinline__ TileMedia(const GpuTile& tile, const ColumnPlace& place, TileFields& fields,
                                       SparePlanes spare)
      : spare_(spare),
        coupling_(&fields.at(TileFields::kCoupling, place.column, place.first_row)),
        planes_(tile.bulk_planes),
        is_coupled_(tile.is_coupled) {}

  __device__ __forceinline__ void load(const Pass& pass, const ColumnPlace& place, const ColumnRows& rows) {
    if (is_coupled_) {
      const ThreadCells coupling = rows.read(pass.planes[kCouplingPlane], pass.pitch, place.x);
#pragma unroll
      for (int j = 0; j < kThreadRows; ++j) coupling_[j * TileFields::kPitch] = coupling[j];
    }
    if (planes_ == 0) return;
    const BulkLayout bulk = pass.bulk;
    const auto in_box =
        CellSet::where([&](int j) { return rows.in_grid.has(j) && bulk.box.contains(place.x, rows.stored[j]); });
#pragma unroll 1
    for (int plane = 0; plane < planes_; ++plane) {
      spare_.set(GpuTile::kEdgePlanes + plane, in_box.read(pass.in.bulk + plane * bulk.plane_size(), [&](int j) {
        return static_cast<int>(bulk.offset(0, place.x, rows.stored[j]));
      }));
    }
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      if (bulk.slots[component] == 0) continue;
      const ThreadCells numbers =
          rows.read(pass.planes[recipe_plane(static_cast<Component>(component))], pass.pitch, place.x);
      spare_.set(numbers_plane(component), numbers);
      first_[component] = highest_recipe(numbers, INT_MAX);
    }
  }

  // centre(j, dx, dy) gives the centres around the column's cells, from before this step.
  template <Component kComponent, class Centres>
  __device__ __forceinline__ void apply(const Pass& pass, int step, const ThreadCells& before, ThreadCells& field,
                                        const Centres& centre) const {
    if constexpr (kComponent != kCentre) couple<kComponent>(field, centre);
    const auto across = [&] {
      return ThreadCells::of([&](int j) {
        if constexpr (kComponent == kCentre) return 0.0F;
        return slopes_along(kComponent, [&](int dx, int dy) { return centre(j, dx, dy); });
      });
    };
    for (Share share = first_[kComponent]; share.number > 0;) {
      const State state{spare_, GpuTile::kEdgePlanes + pass.bulk.first_plane(kComponent), share.cells};
      const RecipeStep recipe = pass.recipes[share.number];
      field = share.cells.choose(
          with_recipe(recipe, pass.recipe_poles, pass.drive_at(step), before, field, across, state), field);
      if (share.is_last) break;
      share = highest_recipe(spare_.get(numbers_plane(kComponent)), share.number);
    }
  }

  __device__ __forceinline__ void store(const Pass& pass, const ColumnPlace& place) const {
    const BulkLayout bulk = pass.bulk;
    const auto owned =
        CellSet::where([&](int j) { return place.owned.has(j) && bulk.box.contains(place.x, place.y + j); });
#pragma unroll 1
    for (int plane = 0; plane < planes_; ++plane) {
      owned.write(
          pass.out.bulk + plane * bulk.plane_size(),
          [&](int j) { return static_cast<int>(bulk.offset(0, place.x, place.y + j)); },
          spare_.get(GpuTile::kEdgePlanes + plane));
    }
  }

 private:
  // The cells that follow one recipe.
  struct Share {
    int number = 0;
    CellSet cells{};
    bool is_last = true;
  };
  struct State {
    SparePlanes spare;
    int first;
    CellSet cells;

    [[nodiscard]] __device__ __forceinline__ ThreadCells get(int slot) const { return spare.get(first + slot); }
    __device__ __forceinline__ void set(int slot, const ThreadCells& value) const {
      spare.set(first + slot, cells.choose(value, get(slot)));
    }
  };

  [[nodiscard]] __device__ __forceinline__ int numbers_plane(int component) const {
    return GpuTile::kEdgePlanes + planes_ + component;
  }

  static __device__ __forceinline__ Share highest_recipe(const ThreadCells& numbers, int limit) {
    float highest = 0;
#pragma unroll
    for (int j = 0; j < kThreadRows; ++j)
      highest = numbers[j] < static_cast<float>(limit) ? max(highest, numbers[j]) : highest;
    return {static_cast<int>(highest), CellSet::where([&](int j) { return numbers[j] == highest; }),
            CellSet::where([&](int j) { return numbers[j] > 0 && numbers[j] < highest; }).empty()};
  }

  template <Component kFace, class Centres>
  __device__ __forceinline__ void couple(ThreadCells& field, const Centres& centre) const {
    if (!is_coupled_) return;
    const auto upward = [&](int j, int dx) {
      return slope_along(coupling_[j * TileFields::kPitch + dx], centre(j, dx, -1), centre(j, dx, 1));
    };
    const auto sideways = [&](int j, int dy) {
      return slope_along(coupling_[(j + dy) * TileFields::kPitch], centre(j, -1, dy), centre(j, 1, dy));
    };
    field = ThreadCells::of([&](int j) {
      return kFace == kXFace ? with_coupling(field[j], upward(j, 0), upward(j, 1))
                             : with_coupling(field[j], sideways(j, 0), sideways(j, 1));
    });
  }

  SparePlanes spare_;
  float* coupling_;
  int planes_;
  bool is_coupled_;
  std::array<Share, 3> first_{};  // by component
};

}  // namespace phasor::waves
