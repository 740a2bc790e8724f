#include <algorithm>
#include <cmath>
#include <optional>

#include "sim/waves/solver/gpu_plan.h"

// Costs are in the time that a row of a uniform strip takes, as measured on an H200.
namespace phasor::waves {
namespace {

using Work = std::vector<Strip>;  // of one warp

constexpr int kHaloRows = Strip::kHaloRows;
constexpr double kStripCost = 8;  // of each further strip of a warp
constexpr int kLeastCost = kHaloRows + kGpuSteps;

double row_cost(const Strip& strip, Balance balance) {
  const UpdateLoop& loop = kStripLoops.at(strip.loop);
  return loop.cost * (loop.edges == UpdateLoop::Edges::none ? 1 : balance.edges);
}
// The simplest loops take only half of the steps in their first rows.
int halo_cost(const Strip& strip) {
  const UpdateLoop& loop = kStripLoops.at(strip.loop);
  const bool is_simple = loop.lane_columns == 4 && loop.centre_slots == 0;
  return kHaloRows - (is_simple ? kGpuSteps / 2 : 0);
}
double cost(const Strip& strip, Balance balance) {
  return row_cost(strip, balance) * (strip.owned.height() + halo_cost(strip));
}

// Takes as many rows from the bottom of a run as the room allows. It takes none if the halo would be most of the work.
std::optional<Strip> cut_from(Strip& run, double room, int fewest, Balance balance) {
  const int rows =
      std::min(run.owned.height(), std::max(fewest, static_cast<int>(room / row_cost(run, balance)) - halo_cost(run)));
  if (rows < std::min(kGpuSteps, run.owned.height())) return std::nullopt;
  Strip piece = run;
  run.owned.y0 = piece.owned.y1 = run.owned.y0 + rows;
  return piece;
}

// Most warps get one strip that fills their budget. Those lie side by side, so they share their halos in the cache. The
// runs' remainders then fill the other warps.
std::vector<Work> share_out(std::vector<Strip> runs, double budget, Balance balance) {
  std::vector<Work> warps;
  for (Strip& run : runs) {
    while (!run.owned.empty() && cost(run, balance) > budget)
      warps.push_back({cut_from(run, budget, kGpuSteps, balance).value_or(run)});
  }
  std::erase_if(runs, [](const Strip& run) { return run.owned.empty(); });
  // Each takes the rarest kind that is left, and then the plainest if there is still room.
  for (std::size_t plainest = 0; plainest < runs.size();) {
    Work& own = warps.emplace_back();
    double room = budget;
    const auto take_all_of = [&](Strip& run) {
      const std::optional<Strip> piece = cut_from(run, room, own.empty() ? kGpuSteps : 0, balance);
      if (piece) room -= cost(own.emplace_back(*piece), balance) + kStripCost;
      return run.owned.empty();
    };
    while (plainest < runs.size() && take_all_of(runs.back())) runs.pop_back();
    while (plainest < runs.size() && take_all_of(runs[plainest])) ++plainest;
  }
  return warps;
}

}  // namespace

double tile_cost(const GpuTile& tile) {
  constexpr std::array<double, 3> kOfKind{220, 280, 350};
  constexpr double kCoupling = 70;
  constexpr double kEachBulkPlane = 125;
  constexpr double kEachActivity = 220;
  constexpr double kEachRound = 25;  // in which every thread does a site
  constexpr double kEachSite = 0.3;
  constexpr double kEachSiteState = 0.12;
  const int sites = tile.site_starts[2] - tile.site_starts[0];
  const int rounds = ceil_div(tile.site_starts[1] - tile.site_starts[0], kBlockThreads) +
                     ceil_div(tile.site_starts[2] - tile.site_starts[1], kBlockThreads);
  return kOfKind.at(static_cast<std::size_t>(tile.kind)) + (tile.is_coupled ? kCoupling : 0) +
         kEachBulkPlane * tile.bulk_planes + kEachActivity * tile.active_fields + kEachRound * rounds +
         kEachSite * sites + kEachSiteState * tile.site_state;
}

void share_among_warps(int multiprocessors, Balance balance, Regions& regions) {
  const std::vector<Strip>& runs = regions.runs;
  double rows = 1;
  for (const Strip& run : runs) rows += cost(run, balance);
  double tiles = 0;
  for (const GpuTile& tile : regions.tiles) tiles += balance.tiles * tile_cost(tile);
  // Cutting the runs adds a halo for about every warp.
  const double halos = kHaloRows * kBlockWarps * multiprocessors * rows / (rows + tiles);
  regions.cost = rows + halos + tiles;
  const int tile_count = static_cast<int>(regions.tiles.size());
  const int wanted = static_cast<int>(std::ceil(multiprocessors * tiles / regions.cost));
  regions.tile_blocks = std::min({wanted, tile_count, multiprocessors - (runs.empty() ? 0 : 1)});
  const int blocks = std::max(1, multiprocessors - regions.tile_blocks);
  const int room = kBlockWarps * blocks;

  // The shortest strips that still all run at once: shorter ones repeat more halo, and taller ones leave warps idle.
  int budget = std::max(static_cast<int>(rows / room) + kHaloRows / 2, kLeastCost);
  std::vector<Work> warps = share_out(runs, budget, balance);
  while (std::ssize(warps) > room) {
    budget += 1 + budget / 64;
    warps = share_out(runs, budget, balance);
  }
  // A multiprocessor runs one loop if it can, and neighbours in memory run together.
  std::ranges::sort(warps, {},
                    [](const Work& own) { return std::tuple(own[0].loop, own[0].owned.y0, own[0].owned.x0); });
  // If they are few, each can have a quarter of a multiprocessor to itself.
  const int in_block = std::ssize(warps) <= room / 2 ? kBlockWarps / 2 : kBlockWarps;
  regions.strips.clear();
  regions.warp_starts = {0};
  for (int first = 0; first < std::ssize(warps); first += in_block) {
    for (int i = first; i < first + kBlockWarps; ++i) {
      if (i < first + in_block && i < std::ssize(warps))
        regions.strips.insert(regions.strips.end(), warps[i].begin(), warps[i].end());
      regions.warp_starts.push_back(static_cast<int>(regions.strips.size()));
    }
  }
  regions.tile_blocks =
      std::min(tile_count, multiprocessors - static_cast<int>(regions.warp_starts.size()) / kBlockWarps);
}

}  // namespace phasor::waves
