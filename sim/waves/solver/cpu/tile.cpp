#include "sim/waves/solver/cpu/tile.h"

#include <numeric>

namespace phasor::waves {
namespace {

constexpr int kWidestTile = 1024;  // keeps the rows in flight within the L2 cache
constexpr int kShortestTile = 48;  // below this the halo is most of the work
constexpr int kTilesPerThread = 2;
constexpr int kNarrowestPlain = 64;  // columns; fewer do not repay the cut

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

std::vector<int> count_alike(const std::vector<TileSite>& entries, const SiteTable& table) {
  const auto is_plain = [](const Site& site) {
    return site.poles > 0 && site.terms == 0 && site.tap < 0 && !site.reads_centres();
  };
  std::vector<int> counts(entries.size());
  for (std::size_t i = entries.size(); i-- > 0;) {
    const TileSite& entry = entries[i];
    const Site& site = table.sites[entry.site];
    if (!is_plain(site)) continue;
    counts[i] = 1;
    if (i + 1 == entries.size()) continue;
    const TileSite& later = entries[i + 1];
    const Site& next = table.sites[later.site];
    if (later.y == entry.y && later.owned == entry.owned && later.scratch == entry.scratch + site.state_size() &&
        next.state == site.state + site.state_size() && next.first_pole == site.first_pole &&
        next.poles == site.poles && next.response == site.response)
      counts[i] += counts[i + 1];
  }
  return counts;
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
    tile.coupled = tile.coupled || table.sites[entry.site].reads_centres();
  }
  for (std::vector<int>& starts : tile.row_starts) std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Phase phase : {kFacePhase, kCentrePhase}) tile.alike[phase] = count_alike(tile.sites[phase], table);
  return tile;
}

using Gains = std::optional<std::array<float, 3>>;

// Of cells that are one lossless material, and not stretched along x.
Gains plain_gains(const Pass& pass, const Medium& medium, Rect cells) {
  if (!pass.x.periodic && (cells.x0 < pass.x.low || cells.x1 > pass.x.high)) return {};
  const Uniformity same = medium.uniformity(cells);
  std::array<float, 3> gains{};
  for (const Component component : kComponents) {
    const std::optional<float> gain = same[gain_plane(component)];
    if (!gain || same[keep_plane(component)] != 1) return {};
    gains[component] = *gain;
  }
  return gains;
}

CpuTile::Band sort_columns(const CpuTile& tile, int y0, int y1, const Pass& pass, const Medium& medium) {
  constexpr int kBlock = Medium::kBlock;
  const Rect area = tile.area;
  std::vector<Gains> blocks;
  for (int x = area.x0; x < area.x1; x += kBlock)
    blocks.push_back(plain_gains(pass, medium, {x, y0, std::min(x + kBlock, area.x1), y1}));
  for (int y = y0; y < y1; ++y) {
    for (const TileSite& site : tile.sites_in_row(kFacePhase, y)) blocks[site.x / kBlock].reset();
  }

  CpuTile::Band band;
  int sorted = 0;
  for (auto first = blocks.begin(); first != blocks.end();) {
    const Gains gains = *first;
    const auto last = std::find_if(first, blocks.end(), [&](const Gains& other) { return other != gains; });
    const Columns run{kBlock * static_cast<int>(first - blocks.begin()),
                      std::min(kBlock * static_cast<int>(last - blocks.begin()), area.width())};
    first = last;
    if (!gains || run.to - run.from < kNarrowestPlain) continue;
    if (run.from > sorted) band.general.push_back({sorted, run.from});
    band.plain.push_back({run, *gains});
    sorted = run.to;
  }
  if (sorted < area.width()) band.general.push_back({sorted, area.width()});
  return band;
}

void add_bands(CpuTile& tile, const Pass& pass, const Medium& medium) {
  for (int y = tile.area.y0; y < tile.area.y1;) {
    const int end = std::min(y + CpuTile::kBandRows - wrapped(y, CpuTile::kBandRows), tile.area.y1);
    tile.bands.push_back(sort_columns(tile, y, end, pass, medium));
    y = end;
  }
}

}  // namespace

std::vector<CpuTile> make_tiles(const Pass& pass, const Medium& medium, const SiteTable& table, ThreadPool& threads,
                                int& scratch_size) {
  std::vector<CpuTile> tiles;
  for (const Rect owned : split(medium.grid(), threads.size()))
    tiles.push_back(make_tile(owned, medium, table, scratch_size));
  threads.run(static_cast<int>(tiles.size()), [&](int tile, int /*worker*/) { add_bands(tiles[tile], pass, medium); });
  return tiles;
}

}  // namespace phasor::waves
