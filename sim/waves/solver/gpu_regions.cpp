#include "sim/waves/solver/gpu_regions.h"

namespace phasor::waves {
namespace {

constexpr int kBlock = Medium::kBlock;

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
  if (faces_vary) strip.constant[kXFace] = strip.constant[kYFace] = 0;  // so that such strips are alike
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

  // Covers each general block with rectangles, each as large as a tile allows.
  std::vector<Rect> take_tiles() {
    std::vector<Rect> found;
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        if (at(column, row) != Mark::general) continue;
        Rect blocks = widest_from(column, row, column + GpuTile::kWidth / kBlock);
        while (blocks.height() < GpuTile::kHeight / kBlock && is_free({column, blocks.y1, blocks.x1, blocks.y1 + 1}))
          ++blocks.y1;
        found.push_back(take(blocks));
      }
    }
    return found;
  }

  // Covers the rest, within upright lanes of a strip's width. A narrow column costs as much as a whole one, so it ends
  // where its lane is clear again.
  std::vector<Rect> take_columns() {
    constexpr int kLane = Strip::kWidth / kBlock;
    const auto first = static_cast<int>(std::ranges::find(marks_, Mark::plain) - marks_.begin()) % columns_ % kLane;
    std::vector<Rect> found;
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        if (at(column, row) != Mark::plain) continue;
        const int left = column - (column + kLane - first) % kLane;
        Rect blocks = widest_from(column, row, left + kLane);
        const auto is_clear = [&](int y) {
          return blocks.width() < kLane && left >= 0 && is_free({left, y, left + kLane, y + 1});
        };
        while (is_free({column, blocks.y1, blocks.x1, blocks.y1 + 1}) && !is_clear(blocks.y1)) ++blocks.y1;
        found.push_back(take(blocks));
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

  Rect take(Rect blocks) {
    set(blocks, Mark::taken);
    return cells_of(blocks);
  }

  Rect widest_from(int column, int row, int end) {
    Rect blocks{column, row, column + 1, row + 1};
    while (blocks.x1 < end && is_free({blocks.x1, row, blocks.x1 + 1, row + 1})) ++blocks.x1;
    return blocks;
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

// Cuts a column where it changes between uniform and varying. Blocks that could each be streamed may not be so
// together, where ε varies in one and μ in another; those go to `left`.
void add_runs(Rect column, const Medium& medium, std::vector<Strip>& runs, std::vector<Rect>& left) {
  for (int y = column.y0; y < column.y1; y += kBlock) {
    const Rect band = Rect{column.x0, y, column.x1, y + kBlock}.within(column);
    const std::optional<Strip> strip = as_strip(band, medium);
    for (int x = band.x0; !strip && x < band.x1; x += GpuTile::kWidth)
      left.push_back(Rect{x, y, x + GpuTile::kWidth, band.y1}.within(band));
    if (!strip) continue;
    const bool joins = !runs.empty() && runs.back().owned.y1 == y && runs.back().gains == strip->gains &&
                       runs.back().constant == strip->constant;
    if (joins) runs.back().owned.y1 = band.y1;
    if (!joins) runs.push_back(*strip);
  }
}

std::vector<Strip> runs_of(const std::vector<Rect>& columns, const Medium& medium, ThreadPool& threads,
                           std::vector<Rect>& tiles) {
  std::vector<std::pair<std::vector<Strip>, std::vector<Rect>>> found(columns.size());
  threads.run(static_cast<int>(columns.size()),
              [&](int i, int /*worker*/) { add_runs(columns[i], medium, found[i].first, found[i].second); });
  std::vector<Strip> all;
  for (const auto& [runs, left] : found) {
    all.insert(all.end(), runs.begin(), runs.end());
    tiles.insert(tiles.end(), left.begin(), left.end());
  }
  return all;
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

Regions sort_into_regions(const Pass& pass, const Medium& medium, const SiteTable& sites, int multiprocessors,
                          ThreadPool& threads) {
  BlockMap map(pass, medium, sites, threads);
  std::vector<Rect> tiles = map.take_tiles();
  const std::vector<Strip> runs = runs_of(map.take_columns(), medium, threads, tiles);
  Regions regions;
  share_among_warps(runs, tiles.size(), multiprocessors, regions);
  add_tiles(regions, tiles, medium.grid(), sites, threads);
  // The slowest start first.
  std::ranges::stable_sort(regions.tiles, std::greater(),
                           [](const GpuTile& tile) { return tile.site_starts[2] - tile.site_starts[0]; });
  return regions;
}

}  // namespace phasor::waves
