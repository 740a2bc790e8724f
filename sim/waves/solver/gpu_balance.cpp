#include <algorithm>

#include "sim/waves/solver/gpu_regions.h"

// Costs are in the time that a row of a uniform strip takes, as measured on an H200.
namespace phasor::waves {
namespace {

using Work = std::vector<Strip>;  // of one warp

constexpr int kHaloRows = Strip::kHaloRows;
constexpr int kLeastCost = 2 * kHaloRows;
constexpr int kMostCost = 400;  // past this there is little halo left to save

double row_cost(const Strip& strip) { return kStripLoops.at(strip.loop).cost; }
double cost(const Strip& strip) { return row_cost(strip) * (strip.owned.height() + kHaloRows); }

std::vector<Strip> cut(const std::vector<Strip>& runs, int budget) {
  std::vector<Strip> strips;
  for (const Strip& run : runs) {
    const Rect whole = run.owned;
    const int pieces =
        ceil_div(whole.height(), std::max(kGpuSteps, static_cast<int>(budget / row_cost(run)) - kHaloRows));
    for (int piece = 0; piece < pieces; ++piece) {
      strips.emplace_back(run).owned = {whole.x0, whole.y0 + whole.height() * piece / pieces, whole.x1,
                                        whole.y0 + whole.height() * (piece + 1) / pieces};
    }
  }
  return strips;
}

// Each warp takes the costliest strip that is left, and then the cheapest while they fit.
std::vector<Work> share_out(std::vector<Strip> strips, int budget) {
  std::ranges::sort(strips, std::greater(), cost);
  std::vector<Work> warps;
  for (std::size_t next = 0; next < strips.size(); ++next) {
    Work& own = warps.emplace_back(1, strips[next]);
    double room = budget - cost(own[0]);
    for (; strips.size() > next + 1 && cost(strips.back()) <= room; strips.pop_back())
      room -= cost(own.emplace_back(strips.back()));
  }
  return warps;
}

}  // namespace

double tile_cost(const GpuTile& tile) {
  constexpr double kPlainTile = 70;
  constexpr double kRichTile = 20;
  constexpr double kEachBulkPlane = 35;
  constexpr double kEachRound = 45;  // in which every thread does a site
  constexpr double kEachSite = 0.3;
  const int sites = tile.site_starts[2] - tile.site_starts[0];
  const int rounds = ceil_div(tile.site_starts[1] - tile.site_starts[0], kBlockThreads) +
                     ceil_div(tile.site_starts[2] - tile.site_starts[1], kBlockThreads);
  return kPlainTile + (tile.is_rich ? kRichTile : 0) + kEachBulkPlane * tile.bulk_planes + kEachRound * rounds +
         kEachSite * sites;
}

void share_among_warps(const std::vector<Strip>& runs, int multiprocessors, Regions& regions) {
  double rows = 1;
  for (const Strip& run : runs) rows += cost(run);
  double tiles = 0;
  for (const GpuTile& tile : regions.tiles) tiles += tile_cost(tile);
  // Cutting the runs adds a halo for about every warp.
  const double halos = kHaloRows * kBlockWarps * multiprocessors * rows / (rows + tiles);
  const double share = (rows + halos) / (rows + halos + tiles);
  const int room = kBlockWarps * std::max(1, static_cast<int>(share * multiprocessors));

  // The shortest strips that still all run at once: shorter ones repeat more halo, and taller ones leave warps idle.
  int budget = std::clamp(static_cast<int>(rows / room) + kHaloRows / 2, kLeastCost, kMostCost);
  std::vector<Work> warps = share_out(cut(runs, budget), budget);
  while (std::ssize(warps) > room && budget < kMostCost) {
    budget += 1 + budget / 32;
    warps = share_out(cut(runs, budget), budget);
  }
  // A multiprocessor runs one loop if it can, and neighbours in memory run together.
  std::ranges::sort(warps, {},
                    [](const Work& own) { return std::tuple(own[0].loop, own[0].owned.y0, own[0].owned.x0); });
  warps.resize(round_up(static_cast<int>(warps.size()), kBlockWarps));
  regions.warp_starts = {0};
  for (const Work& own : warps) {
    regions.strips.insert(regions.strips.end(), own.begin(), own.end());
    regions.warp_starts.push_back(static_cast<int>(regions.strips.size()));
  }
}

}  // namespace phasor::waves
