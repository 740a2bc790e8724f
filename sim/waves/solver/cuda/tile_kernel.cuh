#pragma once

#include "sim/waves/solver/cuda/tile_edges.cuh"
#include "sim/waves/solver/cuda/tile_media.cuh"

// Each thread has its column's fields in registers, and shows them to its neighbours. The sites are shared out among
// all the threads, and change those copies.
namespace phasor::waves {

template <GpuTile::Kind kKind>
class TileColumn {
 public:
  __device__ __forceinline__ TileColumn(const Pass& pass, const GpuTile& tile, const ColumnPlace& place,
                                        const ColumnRows& rows, TileFields& fields, SparePlanes spare)
      : pass_(pass),
        fields_(fields),
        place_(place),
        edges_(pass, place, rows, fields, spare),
        media_(tile, place, fields, spare),
        left_(pass.x.seam_before(place.x - 1)),
        right_(pass.x.seam_before(place.x + 1)),
        y_turn_(pass.y.turn),
        over_seam_(CellSet::where([&](int j) { return pass.y.seam_before(rows.stored[j] - 1).is_crossed; })),
        under_seam_(CellSet::where([&](int j) { return pass.y.seam_before(rows.stored[j] + 1).is_crossed; })) {
    // Outside the grid, all stays zero.
    const int pitch = pass.pitch;
#pragma unroll
    for (int component = 0; component < 3; ++component)
      field_[component] =
          rows.in_grid.read(pass.in.field[component], [&](int j) { return rows.stored[j] * pitch + place.x; });
#pragma unroll
    for (int plane = 0; plane < kCouplingPlane; ++plane) planes_[plane] = rows.read(pass.planes[plane], pitch, place.x);
    if constexpr (kRich) media_.load(pass, place, rows);
    show(kCentre);
  }

  __device__ __forceinline__ void update_faces(bool has_sites, int step) {
    auto dx = ThreadCells::of([&](int j) { return beside(kCentre, j, 1, 0); }) - field_[kCentre];
    auto dy = ThreadCells::of([&](int j) { return in_column(kCentre, j, 1); }) - field_[kCentre];
    edges_.stretch(kFacePhase, dx, dy);
    advance<kXFace>(step, dx);
    advance<kYFace>(step, dy);
    show(kXFace);
    has_sites || kSeam ? show(kYFace) : show(kYFace, kThreadRows - 1);
  }

  __device__ __forceinline__ void update_centres(int step) {
    auto dx = field_[kXFace] - ThreadCells::of([&](int j) { return beside(kXFace, j, -1, 0); });
    auto dy = field_[kYFace] - ThreadCells::of([&](int j) { return in_column(kYFace, j, -1); });
    edges_.stretch(kCentrePhase, dx, dy);
    advance<kCentre>(step, dx + dy);
    show(kCentre);
  }

  // After the sites have changed what is shown.
  __device__ __forceinline__ void upload(Component component) {
    field_[component] = ThreadCells::of([&](int j) { return shown(component, j); });
  }

  __device__ __forceinline__ void store() const {
    const int pitch = pass_.pitch;
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      place_.owned.write(
          pass_.out.field[component] + pass_.offset(place_.x, place_.y), [&](int j) { return j * pitch; },
          field_[component]);
    }
    edges_.store(pass_, place_);
    if constexpr (kRich) media_.store(pass_, place_);
  }

 private:
  static constexpr bool kRich = kKind != GpuTile::Kind::plain;
  static constexpr bool kSeam = kKind == GpuTile::Kind::seam;

  __device__ __forceinline__ float& shown(int component, int j) const {
    return fields_.at(component, place_.column, place_.first_row + j);
  }
  __device__ __forceinline__ void show(Component component, int from = 0) const {
#pragma unroll
    for (int j = from; j < kThreadRows; ++j) shown(component, j) = field_[component][j];
  }

  __device__ __forceinline__ float beside(Component component, int j, int dx, int dy) const {
    const float own = fields_.at(component, place_.column + dx, place_.first_row + j + dy);
    if (!kSeam) return own;
    const Seam x = dx == 0 ? Seam() : (dx > 0 ? Seam(right_) : Seam(left_));
    const Seam y =
        dy == 0 ? Seam() : (dy > 0 ? Seam{under_seam_.has(j), y_turn_} : Seam{over_seam_.has(j), y_turn_.back()});
    return seen_across(x, y, own, fields_.other_part(component, place_.column, place_.first_row + j, dx, dy));
  }
  __device__ __forceinline__ float in_column(Component component, int j, int dy) const {
    const bool is_own = !kSeam && j + dy >= 0 && j + dy < kThreadRows;
    return is_own ? field_[component][j + dy] : beside(component, j, 0, dy);
  }

  template <Component kComponent>
  __device__ __forceinline__ void advance(int step, const ThreadCells& difference) {
    const ThreadCells before = field_[kComponent];
    // NOLINTNEXTLINE(misc-const-correctness): rich tiles change it
    ThreadCells after = next(before, difference, planes_[gain_plane(kComponent)], planes_[keep_plane(kComponent)]);
    if constexpr (kRich) {
      media_.template apply<kComponent>(pass_, step, before, after,
                                        [&](int j, int dx, int dy) { return beside(kCentre, j, dx, dy); });
    }
    field_[kComponent] = after;
  }

  const Pass& pass_;
  TileFields& fields_;
  ColumnPlace place_;
  TileEdges edges_;
  TileMedia media_;
  Seam left_;
  Seam right_;
  Turn y_turn_;
  CellSet over_seam_;
  CellSet under_seam_;
  std::array<ThreadCells, 3> field_{};
  std::array<ThreadCells, kCouplingPlane> planes_{};  // the gains and the keeps
};

using BothParts = std::array<Pass, 2>;

template <bool kSeam>
__device__ __forceinline__ void apply_tile_sites(const BothParts& parts, Steps steps, int level, const GpuWork& work,
                                                 const GpuTile& tile, int begin, int end, TileFields& fields) {
  const int count = end - begin;
  for (int i = static_cast<int>(threadIdx.x); i < (kSeam ? 2 * count : count); i += kBlockThreads) {
    const bool on_right = kSeam && i >= count;
    const int part = on_right ? 1 : tile.part;
    const Pass& pass = parts[part];
    const TileSite entry = work.sites[begin + i - (on_right ? count : 0)];
    const Site site = pass.sites[entry.site];
    const int x = entry.x + (on_right ? GpuTile::kSeamColumns : 0);
    const auto centre = [&](int dx, int dy) {
      const float own = fields.at(kCentre, x + dx, entry.y + dy);
      if (!kSeam) return own;
      return seen_across(pass.x.seam_before(site.place.x + dx), pass.y.seam_before(site.place.y + dy), own,
                         fields.other_part(kCentre, x, entry.y, dx, dy));
    };
    float& field = fields.at(entry.component, x, entry.y);
    field = apply_site(pass, site, tile_site_step(pass, entry, site, work.scratch[part], steps, level), field, centre);
  }
  __syncthreads();
}

template <GpuTile::Kind kKind>
__device__ __forceinline__ void advance_tile(const BothParts& parts, Steps steps, const GpuWork& work,
                                             const GpuTile& tile, TileFields& fields) {
  constexpr bool kSeam = kKind == GpuTile::Kind::seam;
  const auto [faces, centres, end] = tile.site_starts;
  const int part = kSeam ? static_cast<int>(threadIdx.x) / GpuTile::kSeamColumns % 2 : tile.part;
  const ColumnPlace place(parts[part], tile, kSeam ? GpuTile::kSeamColumns : GpuTile::kColumns);
  TileColumn<kKind> column(parts[part], tile, place, ColumnRows(parts[part].y, place), fields,
                           SparePlanes(work, fields));
  __syncthreads();
#pragma unroll 1
  for (int half = 0; half < 2 * steps.count; ++half) {
    const int level = half / 2;
    const bool on_faces = half % 2 == 0;
    on_faces ? column.update_faces(faces < centres, steps.first + level) : column.update_centres(steps.first + level);
    __syncthreads();
    if (on_faces ? faces == centres : centres == end) continue;
    apply_tile_sites<kSeam>(parts, steps, level, work, tile, on_faces ? faces : centres, on_faces ? centres : end,
                            fields);
    if (on_faces) {
      column.upload(kXFace);
      column.upload(kYFace);
    } else {
      column.upload(kCentre);
    }
  }
  column.store();
}

__device__ __forceinline__ void advance_tile(const BothParts& parts, Steps steps, const GpuWork& work,
                                             const GpuTile& tile, TileFields& fields) {
  using enum GpuTile::Kind;
  if (tile.kind == plain) return advance_tile<plain>(parts, steps, work, tile, fields);
  if (tile.kind == rich) return advance_tile<rich>(parts, steps, work, tile, fields);
  advance_tile<seam>(parts, steps, work, tile, fields);
}

}  // namespace phasor::waves
