#include <algorithm>

#include "sim/waves/solver/gpu_plan.h"

namespace phasor::waves {
namespace {

// The regions that reach into each square of the grid.
class RegionBins {
 public:
  explicit RegionBins(Rect all)
      : columns_(ceil_div(all.x1, kSide)), bins_(static_cast<std::size_t>(columns_) * ceil_div(all.y1, kSide)) {}

  void each_bin(Rect cells, const auto& visit) {
    for (int row = cells.y0 / kSide; row < ceil_div(cells.y1, kSide); ++row) {
      for (int column = cells.x0 / kSide; column < ceil_div(cells.x1, kSide); ++column)
        visit(bins_[row * columns_ + column]);
    }
  }

 private:
  static constexpr int kSide = 128;

  int columns_;
  std::vector<std::vector<int>> bins_;
};

// The stored cells of an area, which is in several pieces if it crosses a seam.
void each_piece(Rect area, const Grid& grid, const auto& visit) {
  const auto images = [](const Axis& axis) { return axis.periodic() ? 1 : 0; };
  for (int up = -images(grid.y); up <= images(grid.y); ++up) {
    for (int across = -images(grid.x); across <= images(grid.x); ++across) {
      const int dx = across * grid.x.total;
      const int dy = up * grid.y.total;
      const Rect piece = Rect{area.x0 + dx, area.y0 + dy, area.x1 + dx, area.y1 + dy}.within(grid.all());
      if (!piece.empty()) visit(piece);
    }
  }
}

}  // namespace

void find_neighbours(const Grid& grid, Regions& regions) {
  std::vector<Rect> owned;
  for (const Strip& strip : regions.strips) owned.push_back(strip.owned);
  for (const GpuTile& tile : regions.tiles) owned.push_back(tile.owned);
  RegionBins bins(grid.all());
  for (int i = 0; i < std::ssize(owned); ++i) bins.each_bin(owned[i], [&](std::vector<int>& bin) { bin.push_back(i); });

  regions.neighbours.clear();
  std::vector<int> found_by(owned.size(), -1);
  const auto strips = static_cast<int>(regions.strips.size());
  for (int i = 0; i < std::ssize(owned); ++i) {
    Neighbours& own = i < strips ? regions.strips[i].neighbours : regions.tiles[i - strips].neighbours;
    own.begin = static_cast<int>(regions.neighbours.size());
    each_piece(owned[i].grown(kGpuSteps), grid, [&](Rect piece) {
      bins.each_bin(piece, [&](const std::vector<int>& bin) {
        for (const int other : bin) {
          if (found_by[other] == i || owned[other].within(piece).empty()) continue;
          found_by[other] = i;
          regions.neighbours.push_back(other);
        }
      });
    });
    own.end = static_cast<int>(regions.neighbours.size());
  }
}

}  // namespace phasor::waves
