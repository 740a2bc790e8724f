#include "sim/waves3d/solver/cuda/tiling.h"

namespace phasor::waves3d {
namespace {

int most_slots(const Axis& axis, const Pieces& pieces) {
  const LayerView layer{.depth = axis.layer, .high = axis.total - 1 - axis.layer};
  int most = 0;
  for (int piece = 0; piece < pieces.count; ++piece) most = std::max(most, Slots(layer, pieces, piece).count);
  return most;
}

}  // namespace

// The cost is the turns in a row, times the warps that share a multiprocessor.
std::optional<Tiling> choose_tiling(const Grid& grid, int media, int multiprocessors,
                                    const std::function<int(const Tiling&)>& blocks_at_once) {
  constexpr int kFewestPlanes = 6;    // of a chunk
  constexpr int kBusyWarps = 10;      // fewer take as long, since they wait for the memory
  constexpr double kLaunchTurns = 4;  // what a band's launches cost
  constexpr int kBandsToTry = 4;
  if (grid.pitch % Grid::kSectorCells != 0 || grid.pitch < 2 * Grid::kSectorCells) return std::nullopt;
  Tiling tiling{.media = media};
  for (const int a : kAxes) tiling.axes[a] = {grid.axes[a].total - 2, grid.axes[a].periodic()};
  auto& [x, y, z] = tiling.axes;
  x = {x.cells, x.is_periodic,      ceil_div(grid.pitch, (kRowLanes - 2) * kQuad),
       0,       Grid::kSectorCells, grid.pitch / Grid::kSectorCells,
       kQuad};
  tiling.most_slots[0] = most_slots(grid.axes[0], x);
  std::optional<Tiling> best;
  double least = HUGE_VAL;
  for (tiling.warps = kHalo + 1; tiling.warps <= kMostWarps; ++tiling.warps) {
    const int needed = ceil_div(y.cells, tiling.warps * kWarpRows - 2 * kHalo);
    int tried = 0;
    for (tiling.bands = 1; tiling.bands <= needed && tried < kBandsToTry; ++tiling.bands) {
      y.count = round_up(needed, tiling.bands);
      if (y.count > 1 && y.cells < 2 * kHalo * y.count) continue;
      // All tiles keep in step, so those that have a layer to step get as few rows as can be.
      const int left = y.cells - (y.count - 2) * (tiling.warps * kWarpRows - 2 * kHalo);
      y.ends = y.count > 2 && grid.axes[1].absorbs() ? std::max(2 * kHalo, ceil_div(std::max(left, 0), 2)) : 0;
      if (y.cells - 2 * y.ends < 2 * kHalo * (y.count - 2)) y.ends = 0;
      tiling.most_slots[1] = most_slots(grid.axes[1], y);
      const int chunks = multiprocessors * blocks_at_once(tiling) / (x.count * tiling.tile_rows_in_band());
      if (chunks == 0) continue;
      ++tried;
      z.count = std::clamp(z.cells / kFewestPlanes, 1, chunks);
      const int warps = tiling.warps * ceil_div(tiling.tiles() / tiling.bands, multiprocessors);
      const double cost = tiling.bands * (tiling.turns() + kLaunchTurns) * std::max(warps, kBusyWarps);
      if (cost > least) continue;
      least = cost;
      best = tiling;
    }
  }
  return best;
}

}  // namespace phasor::waves3d
