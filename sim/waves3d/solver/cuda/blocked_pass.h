#pragma once

#include "sim/waves3d/solver/cuda/tiling.h"

// What the blocked kernels are given.
namespace phasor::waves3d {

// The state's arrays come in groups of one shape: the four memories of each axis's layers, and the six parts of the
// fields.
inline constexpr int kFieldGroup = 3;

// One plane across z of each array in a group.
struct alignas(16) Planes {
  float* first;
  Index apart;
  int z_slot;  // in the layers across z, or −1
};
using PlaneSet = std::array<Planes, 4>;  // by group

// The values that a warp puts in between the two steps of a turn. First come two words for each lane: a bit for each
// of its values, and where those start.
struct alignas(8) PatchSpan {
  Index start;
  std::uint16_t quads;
  std::uint16_t in_block;  // the quads of the warps before it
};

template <class Entry>
using ByWarp = std::array<Entry, kMostWarps>;

// The tables by turn have this many more, since the kernels look ahead.
inline constexpr int kSpareTurns = 4;

struct BlockedPass {
  std::array<HalfStep, 2> halves{};  // by field
  Tiling tiling;
  int band = 0;
  const PlaneSet* planes = nullptr;  // by chunk and turn
  // By tile and turn: the plane, if the warp's media differ from the last turn's; or else −1.
  ByWarp<int>* changes = nullptr;
  const ByWarp<PatchSpan>* patch_spans = nullptr;  // the same
  const float* patches = nullptr;
  int patch_room = 0;  // the quads of a turn that fit in shared memory
  // For each tile, a quad whose first word counts the turns that it has read for, on from launch to launch.
  unsigned* progress = nullptr;
  unsigned progress_before = 0;

  // The last two may be null.
  [[nodiscard]] PHASOR_HD std::array<const float*, 3> media() const {
    return {halves[1].gains, halves[1].keeps, halves[0].gains};
  }
};

// Of a table by tile, or by chunk, and then by turn.
PHASOR_HD int first_turn_of(const Tiling& tiling, int tile) { return tile * (tiling.turns() + kSpareTurns); }

// A block's shared memory, in quads.
struct SharedLayout {
  static constexpr int kHead = 560;  // the layers' coefficients, and the tables of a few turns
  static constexpr int kRing = 3;    // planes of memories or of media: one arriving, and one for each step
  static constexpr int kSlotsAtOnce = kLanes / kWarpRows / 2;  // across x, where a lane has one part of one cell
  static constexpr int kShareFloats = 2 * kRing + 3;           // that it needs for that

  int of_warp;  // the next plane, four rims, the last H, and the media
  int x_start;
  int y_start;
  int patch_start;

  PHASOR_HD SharedLayout(const Tiling& tiling, int media)
      : of_warp((6 + 8 + 2 + kRing * 3 * media) * kLanes),
        x_start(kHead + tiling.warps * of_warp),
        y_start(x_start + ceil_div(tiling.most_slots[0], kSlotsAtOnce) * kShareFloats * tiling.warps * kLanes / kQuad),
        patch_start(y_start + tiling.most_slots[1] * kRing * 4 * kRowLanes) {}

  [[nodiscard]] int bytes(int patch_room) const {
    return (patch_start + 2 * patch_room) * kQuad * static_cast<int>(sizeof(float));
  }
};

}  // namespace phasor::waves3d
