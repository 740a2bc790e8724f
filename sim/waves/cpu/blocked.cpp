#include <algorithm>
#include <numeric>

#include "sim/core/buffer.h"
#include "sim/waves/cpu/tile_sweep.h"
#include "sim/waves/stepper.h"

namespace phasor::waves {
namespace {

constexpr int kWidestTile = 1024;  // keeps the rows in flight within the L2 cache
constexpr int kShortestTile = 48;  // below this the halo is most of the work
constexpr int kTilesPerThread = 2;

// Tiles are at least half the widest, so each stretched end of the x axis lies within one.
std::vector<Rect> split(const Grid& grid, int threads) {
  const int columns = ceil_div(grid.x.total, kWidestTile);
  const int width = round_up(ceil_div(grid.x.total, columns), CpuTile::kSteps);
  int rows = ceil_div(threads == 1 ? 1 : threads * kTilesPerThread, columns);
  if (grid.y.total / rows < 4 * kShortestTile) rows = ceil_div(threads, columns);
  rows = std::max({1, std::min(rows, grid.y.total / kShortestTile), ceil_div(grid.y.total, 4 * kWidestTile)});
  std::vector<Rect> tiles;
  for (int row = 0; row < rows; ++row) {
    for (int x = 0; x < grid.x.total; x += width) {
      const bool last = grid.x.total - x < width + width / 2;
      tiles.push_back({x, grid.y.total * row / rows, last ? grid.x.total : x + width, grid.y.total * (row + 1) / rows});
      if (last) break;
    }
  }
  return tiles;
}

CpuTile make_tile(Rect owned, const Medium& medium, const SiteTable& table, int& scratch_size) {
  const Grid& grid = medium.grid();
  const Rect halo = owned.grown(CpuTile::kSteps);
  const Rect inside = halo.within(grid.all());
  const Rect across = grid.x.periodic() ? halo : inside;
  const Rect up = grid.y.periodic() ? halo : inside;
  CpuTile tile{.owned = owned, .area = {across.x0, up.y0, across.x1, up.y1}};
  tile.uniformity = medium.uniformity(tile.area);
  for (std::vector<int>& starts : tile.row_starts) starts.resize(tile.area.height() + 1);
  for (TileSite entry : sites_in_tile(table, grid, halo, owned, scratch_size)) {
    entry.x = static_cast<std::int16_t>(entry.x + halo.x0 - tile.area.x0);
    entry.y = static_cast<std::int16_t>(entry.y + halo.y0 - tile.area.y0);
    tile.sites[phase_of(entry.component)].push_back(entry);
    ++tile.row_starts[phase_of(entry.component)][entry.y + 1];
    tile.coupled = tile.coupled || table.sites[entry.site].coupled();
  }
  for (std::vector<int>& starts : tile.row_starts) std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return tile;
}

class CpuBlockedStepper final : public Stepper {
 public:
  explicit CpuBlockedStepper(Processor& processor) : processor_(processor) {}

  void plan(const Pass& /*pass*/, const Medium& medium, const SiteTable& sites) override {
    const int threads = processor_.threads().size();
    int scratch_size = 0;
    tiles_.clear();
    for (const Rect owned : split(medium.grid(), threads)) {
      tiles_.push_back(make_tile(owned, medium, sites, scratch_size));
      workspace_size_ = std::max(workspace_size_, sweep_workspace(tiles_.back()));
    }
    site_scratch_.resize(scratch_size);
    if (workspaces_.size() != workspace_size_ * threads) workspaces_.reset(workspace_size_ * threads);
  }

  [[nodiscard]] int steps_per_pass() const override { return CpuTile::kSteps; }
  [[nodiscard]] bool in_place() const override { return false; }

  void run(const Pass& pass) override {
    processor_.threads().run(static_cast<int>(tiles_.size()), [&](int tile, int worker) {
      sweep_tile(pass, tiles_[tile], workspaces_.data() + worker * workspace_size_, site_scratch_.data());
    });
  }

 private:
  Processor& processor_;
  std::vector<CpuTile> tiles_;
  std::size_t workspace_size_ = 0;
  Buffer<float> workspaces_{processor_};
  Buffer<float> site_scratch_{processor_};
};

}  // namespace

std::unique_ptr<Stepper> make_cpu_blocked_stepper(Processor& processor) {
  return std::make_unique<CpuBlockedStepper>(processor);
}

}  // namespace phasor::waves
