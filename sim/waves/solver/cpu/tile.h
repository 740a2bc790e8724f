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
    std::vector<PlainColumns> plain;
    std::vector<Columns> general;
  };

  Rect owned;
  Rect area;  // with the halo, which ends at a wall and wraps at a seam
  Uniformity uniformity{};
  bool coupled = false;
  // For each phase: the sites in row order, with x and y from the corner of `area`, and where each row's sites start.
  std::array<std::vector<TileSite>, 2> sites{};
  std::array<std::vector<int>, 2> row_starts{};
  // Beside each site: how many from it on in its row have only the same poles to apply, and their states side by side.
  std::array<std::vector<int>, 2> alike{};
  std::vector<Band> bands{};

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
