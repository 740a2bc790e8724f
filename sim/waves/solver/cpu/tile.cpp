#include "sim/waves/solver/cpu/tile.h"

#include <numeric>

namespace phasor::waves {
namespace {

constexpr int kWidestTile = 1024;  // keeps the rows in flight within the L2 cache
constexpr int kShortestTile = 48;  // below this the halo is most of the work
constexpr int kTilesPerThread = 2;
constexpr double kStartCost = 64;  // of a run of columns, in plain cells
constexpr double kGeneralCost = 2;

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
  tile.bulk_planes = has_recipes(tile.uniformity) ? medium.bulk().planes() : 0;
  for (std::vector<int>& starts : tile.row_starts) starts.resize(tile.area.height() + 1);
  for (TileSite entry : sites_in_tile(table, grid, halo, owned, scratch_size)) {
    entry.x = static_cast<std::int16_t>(entry.x + halo.x0 - tile.area.x0);
    entry.y = static_cast<std::int16_t>(entry.y + halo.y0 - tile.area.y0);
    tile.sites[phase_of(entry.component)].push_back(entry);
    ++tile.row_starts[phase_of(entry.component)][entry.y + 1];
    tile.reads_around = tile.reads_around || table.sites[entry.site].reads_centres;
  }
  for (std::vector<int>& starts : tile.row_starts) std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return tile;
}

// A run of columns in a band.
struct Slice {
  int from = 0;
  int to = 0;
  Uniformity same{};
  bool is_general = false;  // it is stretched along x, or has a site on a face
};

std::vector<Slice> alike_slices(const CpuTile& tile, int y0, int y1, const Pass& pass, const Medium& medium) {
  const Rect area = tile.area;
  std::vector<bool> has_site(ceil_div(area.width(), Medium::kBlock));
  for (int y = y0; y < y1; ++y) {
    for (const TileSite& site : tile.sites_in_row(kFacePhase, y)) has_site[site.x / Medium::kBlock] = true;
  }
  std::vector<Slice> all;
  for (int x = area.x0; x < area.x1; x += Medium::kBlock) {
    const Rect cells{x, y0, std::min(x + Medium::kBlock, area.x1), y1};
    Slice block{x - area.x0, cells.x1 - area.x0, medium.uniformity(cells), has_site[(x - area.x0) / Medium::kBlock]};
    block.is_general = block.is_general || (!pass.x.periodic && (cells.x0 < pass.x.low || cells.x1 > pass.x.high));
    // The last faces feel the coupling of the next cells.
    if (block.same[kCouplingPlane] == 0 && tile.uniformity[kCouplingPlane] != 0)
      block.same[kCouplingPlane] = medium.uniformity({x, y0, cells.x1 + 1, y1 + 1})[kCouplingPlane];
    if (all.empty() || all.back().same != block.same || all.back().is_general != block.is_general) all.push_back(block);
    all.back().to = block.to;
  }
  return all;
}

CpuTile::Band sort_columns(const CpuTile& tile, int y0, int y1, const Pass& pass, const Medium& medium) {
  const auto loop_of = [&](const Slice& each) {
    return each.is_general ? std::nullopt : choose_loop(kRowLoops, each.same, medium);
  };
  const auto cost = [&](const Slice& each) {
    const std::optional<int> loop = loop_of(each);
    const double general =
        kGeneralCost * (1 + (has_recipes(each.same) ? 1 : 0) + (each.same[kCouplingPlane] != 0 ? 0.5 : 0));
    return loop ? kStartCost + kRowLoops.at(*loop).cost * (each.to - each.from)
                : 2 * kStartCost + general * (each.to - each.from);
  };
  const auto join = [](Slice left, const Slice& right) {
    keep_common(left.same, right.same);
    return std::optional(Slice{left.from, right.to, left.same, left.is_general || right.is_general});
  };
  std::vector<Slice> joined;
  for (const Slice& each : alike_slices(tile, y0, y1, pass, medium)) add_joining(joined, each, join, cost);

  const bool follows_both_parts =
      std::ranges::any_of(medium.recipes(), [](const Recipe& each) { return each.active.across != 0; });
  CpuTile::Band band;
  for (const Slice& each : joined) {
    const Columns part{each.from,
                       each.to,
                       loop_of(each),
                       constants_of(each.same),
                       has_recipes(each.same),
                       each.same[kCouplingPlane] != 0};
    (part.loop ? band.fast : band.general).push_back(part);
    if (part.is_coupled || (part.has_recipes && follows_both_parts)) band.reading_around.push_back(part);
  }
  return band;
}

void add_bands(CpuTile& tile, const Pass& pass, const Medium& medium) {
  for (int y = tile.area.y0; y < tile.area.y1;) {
    const int end = std::min(y + CpuTile::kBandRows - wrapped(y, CpuTile::kBandRows), tile.area.y1);
    tile.bands.push_back(sort_columns(tile, y, end, pass, medium));
    tile.reads_around = tile.reads_around || !tile.bands.back().reading_around.empty();
    y = end;
  }
}

}  // namespace

std::vector<CpuTile> make_tiles(const Pass& pass, const Medium& medium, const SiteTable& table, ThreadPool& threads,
                                int& scratch_size) {
  std::vector<CpuTile> tiles;
  for (const Rect owned : split(medium.grid(), threads.size()))
    tiles.push_back(make_tile(owned, medium, table, scratch_size));
  for (std::size_t i = 1; i < tiles.size(); ++i) tiles[i].halo = tiles[i - 1].halo + tiles[i - 1].halo_size();
  threads.run(static_cast<int>(tiles.size()), [&](int tile, int /*worker*/) { add_bands(tiles[tile], pass, medium); });
  return tiles;
}

}  // namespace phasor::waves
