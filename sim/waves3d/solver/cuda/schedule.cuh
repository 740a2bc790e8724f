#pragma once

#include "sim/waves3d/solver/cuda/place.cuh"

namespace phasor::waves3d {

// A block's entries in the pass's tables.
struct Turn {
  PlaneSet planes;
  ByWarp<int> changes;
  ByWarp<PatchSpan> patch_spans;
};

// In shared memory: what a block does at each turn, and when it may. A plane is written in place, so it must wait until
// the tiles round this one have read that. One warp keeps this up to date, a quad for each lane.
class Schedule {
 public:
  // Before a barrier.
  PHASOR_DEVICE void start(const BlockedPass& pass, const Place& at) {
    if (!is_keeper(at)) return;
    const int tile = first_turn_of(pass.tiling, pass.tiling.number(at.tile));
    const auto feed = [&](const auto* table, int first_lane) {
      constexpr int kQuads = sizeof(*table) / sizeof(float4);
      if (at.lane >= first_lane)
        feeds_[at.lane] = {reinterpret_cast<const float4*>(table) + (at.lane - first_lane), kQuads};
      return first_lane + kQuads;
    };
    feed(pass.patch_spans + tile,
         feed(pass.changes + tile, feed(pass.planes + first_turn_of(pass.tiling, at.tile[2]), 0)));
    if (at.lane >= kTurnQuads)
      feeds_[at.lane] = {reinterpret_cast<const float4*>(pass.progress) + neighbour(pass, at, at.lane - kTurnQuads), 0};
    for (int turn = 0; turn < kSpareTurns && at.lane < kTurnQuads; ++turn) fetch(at, turn);
  }

  [[nodiscard]] PHASOR_DEVICE const Turn& operator[](int turn) const { return turns_[turn & (kKept - 1)]; }

  // At the start of a turn.
  PHASOR_DEVICE void ask_ahead(const Place& at, int turn) {
    if (is_keeper(at) && at.lane < kTurnQuads + kWatched) fetch(at, turn + kSpareTurns);
  }

  // Once that has arrived, and before a barrier: until that turn's plane may be written.
  PHASOR_DEVICE void wait_for(const BlockedPass& pass, const Place& at, int turn) const {
    if (!is_keeper(at) || turn < kHalo) return;
    const int own = clamped(at.lane - kTurnQuads, 0, kWatched - 1);
    __syncwarp();
    // NOLINTNEXTLINE(modernize-use-integer-sign-comparison): the counts wrap round, so their difference is signed
    for (unsigned seen = seen_[own].x; __any_sync(kAllLanes, static_cast<int>(seen - pass.progress_before) <= turn);)
      seen = progress(own);
  }

  // After a barrier, before which all that this turn reads has arrived.
  PHASOR_DEVICE void announce(const BlockedPass& pass, const Place& at, int turn) const {
    if (is_keeper(at) && at.lane == 0) progress(kWatched / 2) = pass.progress_before + turn + 1;
  }

 private:
  static constexpr int kKept = 8;
  static constexpr int kTurnQuads = sizeof(Turn) / sizeof(float4);
  static constexpr int kWatched = 9;  // with this tile in the middle

  struct alignas(16) Feed {
    const float4* first;
    int step;
  };

  // The last warp has no rows to write, and often none at all.
  static PHASOR_DEVICE bool is_keeper(const Place& at) { return at.warp + 1 == blockDim.x / kLanes; }

  static PHASOR_DEVICE int neighbour(const BlockedPass& pass, const Place& at, int number) {
    const auto beside = [](int own, int way, int count, bool wraps) {
      return wraps ? wrapped(own + way - 1, count) : clamped(own + way - 1, 0, count - 1);
    };
    const auto& [x, y, z] = pass.tiling.axes;
    const int rows = pass.tiling.tile_rows_in_band();
    const int row = beside(at.tile[1] % rows, number / 3 % 3, rows, y.is_periodic && rows == y.count);
    return pass.tiling.number(
        {beside(at.tile[0], number % 3, x.count, x.is_periodic), pass.band * rows + row, at.tile[2]});
  }

  [[nodiscard]] PHASOR_DEVICE volatile unsigned& progress(int watched) const {
    return *reinterpret_cast<unsigned*>(const_cast<float4*>(feeds_[kTurnQuads + watched].first));
  }

  PHASOR_DEVICE void fetch(const Place& at, int turn) {
    const Feed feed = feeds_[at.lane];
    void* to = reinterpret_cast<float4*>(&turns_[turn & (kKept - 1)]) + at.lane;
    if (at.lane >= kTurnQuads) to = &seen_[at.lane - kTurnQuads];
    __pipeline_memcpy_async(to, feed.first + feed.step * turn, sizeof(float4));
  }

  std::array<Turn, kKept> turns_;
  std::array<Feed, kLanes> feeds_;
  std::array<uint4, kWatched> seen_;
};

}  // namespace phasor::waves3d
