#pragma once

#include "sim/waves/solver/gpu_regions.h"

// One warp moves up a strip 128 columns wide, four to a lane. It holds one row for each of the pass's steps in
// registers, so each cell is read and written once in eight steps. Neighbours across lanes come by shuffle.
namespace phasor::waves {

inline constexpr unsigned kWholeWarp = ~0U;
inline constexpr int kLaneColumns = 4;
inline constexpr int kRowsAhead = 3;
inline constexpr int kUnroll = 3;

using Quad = std::array<float, kLaneColumns>;

using StripRow = std::array<Quad, 3>;  // by component

__device__ inline Quad load_quad(const float* from) {
  const float4 v = __ldg(reinterpret_cast<const float4*>(from));
  return {v.x, v.y, v.z, v.w};
}

__device__ inline void store_quad(float* to, const Quad& v) {
  *reinterpret_cast<float4*>(to) = {v[0], v[1], v[2], v[3]};
}

__device__ inline void prefetch(const float* from) { asm volatile("prefetch.global.L2 [%0];" ::"l"(from)); }

template <Strip::Gains kGains>
constexpr bool varies(int component) {
  return kGains == (component == kCentre ? Strip::Gains::centres_vary : Strip::Gains::faces_vary);
}

// Advances `row`, which is at that offset, by a step, given the centres above it and the new y faces below it. Gains
// that vary are read again from the cache at each step.
template <Strip::Gains kGains>
__device__ __forceinline__ void step_row(StripRow& row, const Quad& above, const Quad& below, const Pass& pass,
                                         const Strip& strip, int at) {
  auto& [centre, x_face, y_face] = row;
  const auto gains = [&](int component) {
    const float same = strip.constant[component];
    return varies<kGains>(component) ? load_quad(pass.planes[component].values + at) : Quad{same, same, same, same};
  };
  const StripRow gain{gains(kCentre), gains(kXFace), gains(kYFace)};
  const float right = __shfl_down_sync(kWholeWarp, centre[0], 1);
#pragma unroll
  for (int k = 0; k < kLaneColumns; ++k) {
    x_face[k] = next_lossless(x_face[k], (k + 1 < kLaneColumns ? centre[k + 1] : right) - centre[k], gain[kXFace][k]);
    y_face[k] = next_lossless(y_face[k], above[k] - centre[k], gain[kYFace][k]);
  }
  const float left = __shfl_up_sync(kWholeWarp, x_face[kLaneColumns - 1], 1);
#pragma unroll
  for (int k = 0; k < kLaneColumns; ++k) {
    const float curl = (x_face[k] - (k > 0 ? x_face[k - 1] : left)) + (y_face[k] - below[k]);
    centre[k] = next_lossless(centre[k], curl, gain[kCentre][k]);
  }
}

template <Strip::Gains kGains, bool kAllSteps>
__device__ __forceinline__ void stream_strip(const Pass& pass, const Strip& strip) {
  const Rect owned = strip.owned;
  const int x = owned.x0 - kGpuSteps + kLaneColumns * (static_cast<int>(threadIdx.x) % kWarpSize);
  const int read_x = min(x, owned.x1 + kGpuSteps - kLaneColumns);
  const int first = owned.y0 - kGpuSteps;
  const int last = owned.y1 + kGpuSteps - 1;
  const auto fetch = [&](int y) {
    StripRow row{};
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      row[component] = load_quad(pass.in.field[component] + pass.offset(read_x, min(y, last)));
      // There are no registers for more rows, but the L2 cache can fetch them.
      const int later = pass.offset(read_x, min(y + kRowsAhead, last));
      prefetch(pass.in.field[component] + later);
      if (!varies<kGains>(component)) continue;
      prefetch(pass.planes[component].values + later);
      asm volatile("prefetch.global.L1 [%0];" ::"l"(pass.planes[component].values + pass.offset(read_x, min(y, last))));
    }
    return row;
  };

  // held[n] has had n steps, and is the row below held[n - 1].
  std::array<StripRow, kGpuSteps + 1> held{};
  StripRow incoming = fetch(first);
  const auto take_in = [&](int y) {
    StripRow above = incoming;
    incoming = fetch(y + 1);
#pragma unroll
    for (int level = 0; level < kGpuSteps; ++level) {
      StripRow row = held[level];
      held[level] = above;
      if (kAllSteps || level < pass.steps)
        step_row<kGains>(row, above[kCentre], held[level + 1][kYFace], pass, strip,
                         pass.offset(read_x, max(first, y - 1 - level)));
      above = row;
    }
    held[kGpuSteps] = above;
    if (x >= owned.x0 && x < owned.x1 && y - kGpuSteps >= owned.y0) {
#pragma unroll
      for (int component = 0; component < 3; ++component)
        store_quad(pass.out.field[component] + pass.offset(x, y - kGpuSteps), above[component]);
    }
  };
  // Each row in turn takes the next one's registers, and unrolling makes most of those moves a matter of names.
#pragma unroll kUnroll
  for (int y = first; y <= last; ++y) take_in(y);
}

template <bool kAllSteps>
__device__ __forceinline__ void advance_strip(const Pass& pass, const Strip strip) {
  if (strip.gains == Strip::Gains::uniform) {
    stream_strip<Strip::Gains::uniform, kAllSteps>(pass, strip);
  } else if (strip.gains == Strip::Gains::centres_vary) {
    stream_strip<Strip::Gains::centres_vary, kAllSteps>(pass, strip);
  } else {
    stream_strip<Strip::Gains::faces_vary, kAllSteps>(pass, strip);
  }
}

}  // namespace phasor::waves
