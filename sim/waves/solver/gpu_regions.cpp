#include "sim/waves/solver/gpu_plan.h"

namespace phasor::waves {
namespace {

constexpr int kWidestStrip = strip_width(UpdateLoop());
constexpr int kEdgeStrip = strip_width(kStripLoops.back());

using Edges = UpdateLoop::Edges;

// Cells that one loop may do, with what they and their halo have in common.
struct Area {
  Rect owned;
  Uniformity same;
  std::optional<int> loop;

  [[nodiscard]] double cost() const {
    const UpdateLoop& own = kStripLoops.at(loop.value_or(0));
    return own.cost * ceil_div(owned.width(), strip_width(own)) * (owned.height() + Strip::kHaloRows);
  }
};

Area area_of(Rect owned, const Medium& medium, Edges edges = Edges::none) {
  const Uniformity same = medium.uniformity(owned.grown(kGpuSteps));
  return {owned, same, choose_loop(kStripLoops, same, medium, edges)};
}

// The grid in blocks, each waiting for a strip, waiting for a tile, or taken.
class BlockMap {
 public:
  enum class Mark : std::uint8_t { plain, x_edge, y_edge, general, seam, taken };

  BlockMap(const Pass& pass, const Medium& medium, const SiteTable& table, ThreadPool& threads)
      : all_(medium.grid().all()),
        columns_(ceil_div(all_.x1, Medium::kBlock)),
        rows_(ceil_div(all_.y1, Medium::kBlock)),
        marks_(static_cast<std::size_t>(columns_) * rows_) {
    threads.run(rows_, [&](int row, int /*worker*/) {
      for (int column = 0; column < columns_; ++column)
        at(column, row) = mark_for(cells_of({column, row, column + 1, row + 1}), pass, medium);
    });
    for (const Site& site : table.sites) {
      const Rect cell{site.place.x, site.place.y, site.place.x + 1, site.place.y + 1};
      const Rect reach = cell.grown(site.changes_field() ? kGpuSteps : 0).within(all_);
      for (int row = reach.y0 / Medium::kBlock; row < ceil_div(reach.y1, Medium::kBlock); ++row) {
        for (int column = reach.x0 / Medium::kBlock; column < ceil_div(reach.x1, Medium::kBlock); ++column)
          at(column, row) = std::max(at(column, row), Mark::general);
      }
    }
  }

  // Corners and periodic seams are left to tiles.
  static Mark mark_for(Rect cells, const Pass& pass, const Medium& medium) {
    const Rect halo = cells.grown(kGpuSteps);
    const bool at_x = halo.x0 < pass.x.low || halo.x1 > std::min(pass.x.high, medium.grid().all().x1);
    const bool at_y = halo.y0 < pass.y.low || halo.y1 > pass.y.high;
    const bool at_seam = (at_x && pass.x.periodic) || (at_y && pass.y.periodic);
    if (at_seam && medium.grid().is_complex()) return Mark::seam;
    if (at_seam || (at_x && at_y) || !area_of(cells, medium, at_x ? Edges::x : (at_y ? Edges::y : Edges::none)).loop)
      return Mark::general;
    return at_x ? Mark::x_edge : (at_y ? Mark::y_edge : Mark::plain);
  }

  // Covers each block that has that mark with rectangles, each as large as a tile of that width allows.
  std::vector<Rect> take_tiles(Mark mark, int width) {
    std::vector<Rect> found;
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        if (at(column, row) != mark) continue;
        Rect blocks = widest_from(column, row, column + width / Medium::kBlock);
        while (blocks.height() < GpuTile::kHeight / Medium::kBlock &&
               is_free({column, blocks.y1, blocks.x1, blocks.y1 + 1}))
          ++blocks.y1;
        found.push_back(take(blocks));
      }
    }
    return found;
  }

  // Covers the blocks along the grid's edges.
  std::vector<Rect> take_edges(Edges edges) {
    const Mark mark = edges == Edges::x ? Mark::x_edge : Mark::y_edge;
    std::vector<Rect> found;
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        Rect blocks{column, row, column, row + 1};
        while (blocks.width() < kEdgeStrip / Medium::kBlock && is_all({blocks.x1, row, blocks.x1 + 1, row + 1}, mark))
          ++blocks.x1;
        if (blocks.empty()) continue;
        while (is_all({column, blocks.y1, blocks.x1, blocks.y1 + 1}, mark)) ++blocks.y1;
        found.push_back(take(blocks));
      }
    }
    return found;
  }

  // Covers the rest, within upright lanes of a strip's width. A narrow column costs as much as a whole one, so it ends
  // where its lane is clear again.
  std::vector<Rect> take_columns() {
    constexpr int kLane = kWidestStrip / Medium::kBlock;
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
    return Rect{blocks.x0 * Medium::kBlock, blocks.y0 * Medium::kBlock, blocks.x1 * Medium::kBlock,
                blocks.y1 * Medium::kBlock}
        .within(all_);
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

  // These three are for a run of blocks in one row.
  [[nodiscard]] bool has(Rect run) const { return run.x1 <= columns_ && run.y1 <= rows_; }
  bool is_free(Rect run) { return has(run) && count(run, Mark::taken) == 0; }
  bool is_all(Rect run, Mark mark) { return has(run) && count(run, mark) == run.width(); }
  std::ptrdiff_t count(Rect run, Mark mark) {
    return std::count(&at(run.x0, run.y0), &at(run.x0, run.y0) + run.width(), mark);
  }

  Rect all_;
  int columns_;
  int rows_;
  std::vector<Mark> marks_;
};

// Cuts a column where another loop serves better. Blocks that could each be streamed may not be so together, as where ε
// varies in one and μ in another; those go to `left`.
void add_areas(Rect column, const Medium& medium, std::vector<Area>& areas, std::vector<Rect>& left) {
  std::vector<Area> alike;
  for (int y = column.y0; y < column.y1; y += Medium::kBlock) {
    const Area band = area_of(Rect{column.x0, y, column.x1, y + Medium::kBlock}.within(column), medium);
    for (int x = column.x0; !band.loop && x < column.x1; x += GpuTile::kWidth)
      left.push_back(Rect{x, y, x + GpuTile::kWidth, y + Medium::kBlock}.within(column));
    if (!band.loop) continue;
    if (alike.empty() || alike.back().owned.y1 != y || alike.back().same != band.same) alike.push_back(band);
    alike.back().owned.y1 = band.owned.y1;
  }
  const auto join = [&](Area below, const Area& above) {
    keep_common(below.same, above.same);
    const Area both{below.owned.joined(above.owned), below.same, choose_loop(kStripLoops, below.same, medium)};
    return both.loop && below.owned.y1 == above.owned.y0 ? std::optional(both) : std::nullopt;
  };
  for (const Area& each : alike) add_joining(areas, each, join, std::mem_fn(&Area::cost));
}

// Areas side by side become one first, since a narrow loop's strips do not fill a lane evenly.
std::vector<Strip> as_strips(std::vector<Area> areas) {
  std::ranges::sort(areas, {},
                    [](const Area& each) { return std::tuple(each.owned.y0, each.owned.y1, each.owned.x0); });
  std::vector<Strip> strips;
  for (auto first = areas.begin(); first != areas.end();) {
    const Strip strip{first->owned, first->loop.value_or(0), constants_of(first->same)};
    const auto goes_on = [&, &same = first->same](const Area& next, Rect so_far) {
      return next.same == same && next.loop == strip.loop &&
             next.owned == Rect{so_far.x1, so_far.y0, next.owned.x1, so_far.y1};
    };
    Rect all = strip.owned;
    for (++first; first != areas.end() && goes_on(*first, all); ++first) all.x1 = first->owned.x1;
    const int width = strip_width(kStripLoops.at(strip.loop));
    for (int x = all.x0; x < all.x1; x += width)
      strips.emplace_back(strip).owned = Rect{x, all.y0, x + width, all.y1}.within(all);
  }
  return strips;
}

std::vector<Strip> runs_of(BlockMap& map, const Medium& medium, ThreadPool& threads, std::vector<Rect>& tiles) {
  std::vector<Area> all;
  for (const Edges edges : {Edges::x, Edges::y}) {
    for (const Rect edge : map.take_edges(edges)) all.push_back(area_of(edge, medium, edges));
  }
  const std::vector<Rect> columns = map.take_columns();
  std::vector<std::pair<std::vector<Area>, std::vector<Rect>>> found(columns.size());
  threads.run(static_cast<int>(columns.size()),
              [&](int i, int /*worker*/) { add_areas(columns[i], medium, found[i].first, found[i].second); });
  for (const auto& [areas, left] : found) {
    all.insert(all.end(), areas.begin(), areas.end());
    tiles.insert(tiles.end(), left.begin(), left.end());
  }
  return as_strips(std::move(all));
}

void add_tiles(Regions& regions, const std::vector<Rect>& areas, bool at_seam, const Medium& medium,
               const SiteTable& table, ThreadPool& threads) {
  struct Found {
    std::vector<TileSite> sites;
    Uniformity same;
    int centres = 0;
    int scratch_size = 0;
  };
  std::vector<Found> all(areas.size());
  threads.run(static_cast<int>(areas.size()), [&](int i, int /*worker*/) {
    Found& found = all[i];
    found.same = medium.uniformity(areas[i].grown(kGpuSteps));
    found.sites = sites_in_tile(table, medium.grid(), areas[i].grown(kGpuSteps), areas[i], found.scratch_size);
    found.centres = static_cast<int>(std::ranges::stable_partition(found.sites, [](const TileSite& site) {
                                       return site.component != kCentre;
                                     }).size());
  });
  const bool is_active =
      std::ranges::any_of(medium.recipes(), [](const Recipe& each) { return each.active.slots > 0; });
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const int start = static_cast<int>(regions.sites.size());
    const int end = start + static_cast<int>(all[i].sites.size());
    const int planes = has_recipes(all[i].same) ? medium.bulk().planes() : 0;
    GpuTile tile{.owned = areas[i],
                 .site_starts = {start, end - all[i].centres, end},
                 .site_state = all[i].scratch_size,
                 .is_coupled = all[i].same[kCouplingPlane] != 0,
                 .bulk_planes = planes};
    if (planes > 0 || tile.is_coupled) tile.kind = GpuTile::Kind::rich;
    for (const Component component : kComponents)
      tile.active_fields += is_active && all[i].same[recipe_plane(component)] != 0 ? 1 : 0;
    if (at_seam) tile.kind = GpuTile::Kind::seam;
    regions.tiles.push_back(tile);
    if (medium.grid().is_complex() && !at_seam) regions.tiles.emplace_back(tile).part = 1;
    for (const TileSite& site : all[i].sites) regions.sites.emplace_back(site).scratch += regions.scratch_size;
    regions.scratch_size += all[i].scratch_size;
  }
}

}  // namespace

Regions sort_into_regions(const Pass& pass, const Medium& medium, const SiteTable& sites, int multiprocessors,
                          ThreadPool& threads) {
  BlockMap map(pass, medium, sites, threads);
  const std::vector<Rect> seams = map.take_tiles(BlockMap::Mark::seam, GpuTile::kSeamWidth);
  std::vector<Rect> tiles = map.take_tiles(BlockMap::Mark::general, GpuTile::kWidth);
  std::vector<Strip> runs = runs_of(map, medium, threads, tiles);
  for (std::size_t i = medium.grid().is_complex() ? runs.size() : 0; i > 0; --i) {
    Strip imaginary = runs[i - 1];
    imaginary.part = 1;
    runs.push_back(imaginary);
  }
  Regions regions;
  add_tiles(regions, seams, true, medium, sites, threads);
  add_tiles(regions, tiles, false, medium, sites, threads);
  // The slowest start first.
  std::ranges::stable_sort(regions.tiles, std::greater(), tile_cost);
  std::ranges::stable_sort(runs, {}, &Strip::loop);
  regions.runs = std::move(runs);
  share_among_warps(multiprocessors, {}, regions);
  find_neighbours(medium.grid(), regions);
  return regions;
}

}  // namespace phasor::waves
