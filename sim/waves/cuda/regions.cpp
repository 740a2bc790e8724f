#include "sim/waves/cuda/regions.h"

#include <algorithm>
#include <optional>

namespace phasor::waves {
namespace {

constexpr int kBlock = Medium::kBlock;
constexpr int kShortestStrip = 16;
constexpr int kTallestStrip = 256;

std::optional<Strip> as_strip(Rect owned, const Medium& medium) {
  const Uniformity same = medium.uniformity(owned.grown(kGpuSteps));
  Strip strip{.owned = owned};
  for (const Component component : kComponents) {
    if (same[keep_plane(component)] != 1.0F) return std::nullopt;
    strip.constant[component] = same[gain_plane(component)].value_or(0);
  }
  const bool centres_vary = !same[gain_plane(kCentre)];
  const bool faces_vary = !same[gain_plane(kXFace)] || !same[gain_plane(kYFace)];
  if (faces_vary && (centres_vary || medium.plane(gain_plane(kXFace)).values.empty() ||
                     medium.plane(gain_plane(kYFace)).values.empty())) {
    return std::nullopt;
  }
  if (centres_vary || faces_vary) strip.gains = centres_vary ? Strip::Gains::centres_vary : Strip::Gains::faces_vary;
  return strip;
}

// The grid in blocks, each waiting for a strip, waiting for a tile, or taken.
class BlockMap {
 public:
  enum class Mark : std::uint8_t { plain, general, taken };

  BlockMap(const Pass& pass, const Medium& medium, const SiteTable& table, ThreadPool& threads)
      : all_(medium.grid().all()),
        columns_(ceil_div(all_.x1, kBlock)),
        rows_(ceil_div(all_.y1, kBlock)),
        marks_(static_cast<std::size_t>(columns_) * rows_) {
    const Rect inner{pass.x.low, pass.y.low, std::min(pass.x.high, all_.x1), pass.y.high};
    threads.run(rows_, [&](int row, int /*worker*/) {
      for (int column = 0; column < columns_; ++column) {
        const Rect cells = cells_of({column, row, column + 1, row + 1});
        const Rect halo = cells.grown(kGpuSteps);
        if (halo.within(inner) != halo || !as_strip(cells, medium)) at(column, row) = Mark::general;
      }
    });
    for (const Site& site : table.sites) {
      const Rect cell{site.place.x, site.place.y, site.place.x + 1, site.place.y + 1};
      const Rect reach = cell.grown(site.changes_field() ? kGpuSteps : 0).within(all_);
      set({reach.x0 / kBlock, reach.y0 / kBlock, ceil_div(reach.x1, kBlock), ceil_div(reach.y1, kBlock)},
          Mark::general);
    }
  }

  // Covers each block marked `wanted` with rectangles of free blocks, each as large as the limits allow.
  std::vector<Rect> cover(Mark wanted, int widest, int tallest) {
    std::vector<Rect> found;
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        if (at(column, row) != wanted) continue;
        Rect blocks{column, row, column + 1, row + 1};
        while (blocks.width() < widest / kBlock && is_free({blocks.x1, row, blocks.x1 + 1, row + 1})) ++blocks.x1;
        while (blocks.height() < tallest / kBlock && is_free({column, blocks.y1, blocks.x1, blocks.y1 + 1}))
          ++blocks.y1;
        set(blocks, Mark::taken);
        found.push_back(cells_of(blocks));
      }
    }
    return found;
  }

 private:
  Mark& at(int column, int row) { return marks_[row * columns_ + column]; }

  [[nodiscard]] Rect cells_of(Rect blocks) const {
    return Rect{blocks.x0 * kBlock, blocks.y0 * kBlock, blocks.x1 * kBlock, blocks.y1 * kBlock}.within(all_);
  }

  void set(Rect blocks, Mark mark) {
    for (int row = blocks.y0; row < blocks.y1; ++row) std::fill_n(&at(blocks.x0, row), blocks.width(), mark);
  }

  // For a run of blocks in one row.
  bool is_free(Rect run) {
    return run.x1 <= columns_ && run.y1 <= rows_ &&
           std::count(&at(run.x0, run.y0), &at(run.x0, run.y0) + run.width(), Mark::taken) == 0;
  }

  Rect all_;
  int columns_;
  int rows_;
  std::vector<Mark> marks_;
};

// The shortest strips that still all run at once: shorter ones repeat more halo, and taller ones leave warps idle.
int strip_height(const std::vector<Rect>& columns, int warps) {
  for (int height = kShortestStrip; height < kTallestStrip; height += 2) {
    int count = 0;
    for (const Rect column : columns) count += ceil_div(column.height(), height);
    if (count <= warps) return height;
  }
  return kTallestStrip;
}

// Returns the areas that need tiles after all: blocks that could each be streamed may not be so together, where ε
// varies in one and μ in another.
std::vector<Rect> add_strips(Regions& regions, const std::vector<Rect>& areas, const Medium& medium,
                             ThreadPool& threads) {
  std::vector<std::optional<Strip>> strips(areas.size());
  threads.run(static_cast<int>(areas.size()), [&](int i, int /*worker*/) { strips[i] = as_strip(areas[i], medium); });
  std::vector<Rect> left;
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (const std::optional<Strip>& strip = strips[i]) {
      regions.strips.push_back(*strip);
      continue;
    }
    for (int y = areas[i].y0; y < areas[i].y1; y += GpuTile::kHeight) {
      for (int x = areas[i].x0; x < areas[i].x1; x += GpuTile::kWidth)
        left.push_back(Rect{x, y, x + GpuTile::kWidth, y + GpuTile::kHeight}.within(areas[i]));
    }
  }
  return left;
}

void add_tiles(Regions& regions, const std::vector<Rect>& areas, const Grid& grid, const SiteTable& table,
               ThreadPool& threads) {
  struct Found {
    std::vector<TileSite> sites;
    int centres = 0;
    int scratch_size = 0;
  };
  std::vector<Found> all(areas.size());
  threads.run(static_cast<int>(areas.size()), [&](int i, int /*worker*/) {
    Found& found = all[i];
    found.sites = sites_in_tile(table, grid, areas[i].grown(kGpuSteps), areas[i], found.scratch_size);
    found.centres = static_cast<int>(std::ranges::stable_partition(found.sites, [](const TileSite& site) {
                                       return site.component != kCentre;
                                     }).size());
  });
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const int start = static_cast<int>(regions.sites.size());
    const int end = start + static_cast<int>(all[i].sites.size());
    regions.tiles.push_back({areas[i], {start, end - all[i].centres, end}});
    for (const TileSite& site : all[i].sites) regions.sites.emplace_back(site).scratch += regions.scratch_size;
    regions.scratch_size += all[i].scratch_size;
  }
}

}  // namespace

Regions sort_into_regions(const Pass& pass, const Medium& medium, const SiteTable& sites, int warps,
                          ThreadPool& threads) {
  BlockMap map(pass, medium, sites, threads);
  std::vector<Rect> tiles = map.cover(BlockMap::Mark::general, GpuTile::kWidth, GpuTile::kHeight);
  const std::vector<Rect> columns = map.cover(BlockMap::Mark::plain, Strip::kWidth, Grid::kLongestSide);
  const int height = strip_height(columns, warps);
  std::vector<Rect> strips;
  for (const Rect column : columns) {
    const int pieces = ceil_div(column.height(), height);
    for (int piece = 0; piece < pieces; ++piece)
      strips.push_back({column.x0, column.y0 + column.height() * piece / pieces, column.x1,
                        column.y0 + column.height() * (piece + 1) / pieces});
  }
  Regions regions;
  std::ranges::copy(add_strips(regions, strips, medium, threads), std::back_inserter(tiles));
  add_tiles(regions, tiles, medium.grid(), sites, threads);
  // The slowest start first, and neighbours in memory run together.
  std::ranges::stable_sort(regions.tiles, std::greater(),
                           [](const GpuTile& tile) { return tile.site_starts[2] - tile.site_starts[0]; });
  std::ranges::stable_sort(regions.strips, {}, [](const Strip& strip) {
    return std::pair(strip.gains == Strip::Gains::uniform, strip.owned.y0);
  });
  return regions;
}

}  // namespace phasor::waves
