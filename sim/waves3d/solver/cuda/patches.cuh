#pragma once

#include "sim/waves3d/solver/cuda/quads.cuh"

namespace phasor::waves3d {

// A warp's values that replace some of a plane's between its two steps. Those that find no room in shared memory are
// read where they lie.
class Patches {
 public:
  PHASOR_DEVICE Patches(const BlockedPass& pass, int lane, float4* room) : pass_(pass), lane_(lane), room_(room) {}

  PHASOR_DEVICE void ask_for(PatchSpan span, int turn) const {
    if (span.quads == 0 || !fits(span)) return;
#pragma unroll 1
    for (unsigned i = lane_; i < span.quads; i += kLanes)
      __pipeline_memcpy_async(in_room(span, turn) + i, pass_.patches + (span.start + kQuad * i), sizeof(float4));
  }

  // After a barrier.
  PHASOR_DEVICE void apply(PatchSpan span, int turn, Quads& electric, Quads& magnetic) const {
    if (__all_sync(kAllLanes, span.quads == 0)) return;
    if (__all_sync(kAllLanes, fits(span))) {
      apply(&in_room(span, turn)->x, electric, magnetic);
    } else {
      apply(pass_.patches + span.start, electric, magnetic);
    }
  }

 private:
  [[nodiscard]] PHASOR_DEVICE bool fits(PatchSpan span) const { return span.in_block + span.quads <= pass_.patch_room; }
  [[nodiscard]] PHASOR_DEVICE float4* in_room(PatchSpan span, int turn) const {
    return room_ + ((turn & 1) * pass_.patch_room + span.in_block);
  }

  PHASOR_DEVICE void apply(const float* words, Quads& electric, Quads& magnetic) const {
    const uint2 header = reinterpret_cast<const uint2*>(words)[lane_];
    const unsigned own = header.x;
    const float* next = words + header.y;
    const auto patch = [&](Quads& field, unsigned bits) {
      if (!__any_sync(kAllLanes, bits != 0)) return;
#pragma unroll
      for (int i = 0; i < 3 * kQuad; ++i) {
        if (bits >> i & 1U) field[i / kQuad][i % kQuad] = *next++;
      }
    };
    patch(electric, own % (1U << 3 * kQuad));
    patch(magnetic, own >> 3 * kQuad);
  }

  const BlockedPass& pass_;
  int lane_;
  float4* room_;
};

}  // namespace phasor::waves3d
