#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/waves/solver/cpu/rows.h"

namespace phasor::waves {

// A piece of the grid that one thread advances by several steps, recomputing a halo that its neighbours own.
struct CpuTile {
  static constexpr int kSteps = 16;     // in a pass, and so the width of the halo
  static constexpr int kBandRows = 16;  // share one sorting of their columns

  struct Band {
    std::vector<Columns> fast;     // each has a loop of its own
    std::vector<Columns> general;  // the rest
    std::vector<Columns> reading_around;
  };

  Rect owned;
  Rect area;  // with the halo, which ends at a wall and wraps at a seam
  Uniformity uniformity{};
  bool reads_around = false;  // some face needs the centres below it
  int bulk_planes = 0;        // none if no cell of it has a recipe
  std::size_t halo = 0;       // where the copy of its halo starts
  // For each phase: the sites in row order, with x and y from the corner of `area`, and where each row's sites start.
  std::array<std::vector<TileSite>, 2> sites{};
  std::array<std::vector<int>, 2> row_starts{};
  std::vector<Band> bands{};

  [[nodiscard]] std::size_t halo_size() const {
    return static_cast<std::size_t>(area.width() * area.height() - owned.width() * owned.height()) * (3 + bulk_planes);
  }

  // Bands lie on the medium's blocks, wherever the tile starts.
  [[nodiscard]] int band_of(int y) const { return (y + kSteps) / kBandRows - (area.y0 + kSteps) / kBandRows; }

  [[nodiscard]] std::span<const TileSite> sites_in_row(Phase phase, int y) const {
    const int* start = &row_starts[phase][y - area.y0];
    return {sites[phase].data() + start[0], sites[phase].data() + start[1]};
  }
};

// Adds the state of the tiles' sites to `scratch_size`.
std::vector<CpuTile> make_tiles(const Pass& pass, const Medium& medium, const SiteTable& table, ThreadPool& threads,
                                int& scratch_size);

}  // namespace phasor::waves
