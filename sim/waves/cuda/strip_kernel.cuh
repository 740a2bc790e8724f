#pragma once

#include "sim/waves/cuda/regions.h"

// One warp moves up a strip 128 columns wide, four to a lane. It holds one row for each of the pass's steps in
// registers, so each cell is read and written once in eight steps. Neighbours across lanes come by shuffle.
namespace phasor::waves {

inline constexpr int kWarpSize = 32;
inline constexpr unsigned kWholeWarp = ~0U;
inline constexpr int kLaneColumns = 4;

using Quad = std::array<float, kLaneColumns>;

struct StripRow {
  std::array<Quad, 3> field;
  std::array<Quad, 3> gain;  // those that are constant cost no registers
};

__device__ inline Quad load_quad(const float* from) {
  const float4 v = __ldg(reinterpret_cast<const float4*>(from));
  return {v.x, v.y, v.z, v.w};
}

__device__ inline void store_quad(float* to, const Quad& v) {
  *reinterpret_cast<float4*>(to) = {v[0], v[1], v[2], v[3]};
}

template <Strip::Gains kGains>
constexpr bool varies(int component) {
  return kGains == (component == kCentre ? Strip::Gains::centres_vary : Strip::Gains::faces_vary);
}

// Advances `row` by a step, given the centres above it and the new y faces below it.
template <Strip::Gains kGains>
__device__ __forceinline__ void step_row(StripRow& row, const Quad& above, Quad& below, const Strip& strip) {
  auto& [centre, x_face, y_face] = row.field;
  const auto gain = [&](int component, int k) {
    return varies<kGains>(component) ? row.gain[component][k] : strip.constant[component];
  };
  const float right = __shfl_down_sync(kWholeWarp, centre[0], 1);
#pragma unroll
  for (int k = 0; k < kLaneColumns; ++k) {
    x_face[k] = next_lossless(x_face[k], (k + 1 < kLaneColumns ? centre[k + 1] : right) - centre[k], gain(kXFace, k));
    y_face[k] = next_lossless(y_face[k], above[k] - centre[k], gain(kYFace, k));
  }
  const float left = __shfl_up_sync(kWholeWarp, x_face[kLaneColumns - 1], 1);
#pragma unroll
  for (int k = 0; k < kLaneColumns; ++k) {
    const float curl = (x_face[k] - (k > 0 ? x_face[k - 1] : left)) + (y_face[k] - below[k]);
    centre[k] = next_lossless(centre[k], curl, gain(kCentre, k));
  }
  below = y_face;
}

template <Strip::Gains kGains, bool kAllSteps>
__device__ __forceinline__ void stream_strip(const Pass& pass, const Strip& strip) {
  const Rect owned = strip.owned;
  const int x = owned.x0 - kGpuSteps + kLaneColumns * static_cast<int>(threadIdx.x);
  const int read_x = min(x, owned.x1 + kGpuSteps - kLaneColumns);
  const int last = owned.y1 + kGpuSteps - 1;
  const auto fetch = [&](int y) {
    StripRow row{};
    const int at = pass.offset(read_x, min(y, last));
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      row.field[component] = load_quad(pass.in.field[component] + at);
      if (varies<kGains>(component)) row.gain[component] = load_quad(pass.planes[component].values + at);
    }
    return row;
  };

  std::array<StripRow, kGpuSteps> held{};
  std::array<Quad, kGpuSteps> below{};
  StripRow incoming = fetch(owned.y0 - kGpuSteps);
#pragma unroll 2
  for (int y = owned.y0 - kGpuSteps; y <= last; ++y) {
    StripRow above = incoming;
    incoming = fetch(y + 1);
#pragma unroll
    for (int level = 0; level < kGpuSteps; ++level) {
      StripRow row = held[level];
      held[level] = above;
      if (kAllSteps || level < pass.steps) step_row<kGains>(row, above.field[kCentre], below[level], strip);
      above = row;
    }
    if (x >= owned.x0 && x < owned.x1 && y - kGpuSteps >= owned.y0) {
#pragma unroll
      for (int component = 0; component < 3; ++component) {
        store_quad(pass.out.field[component] + pass.offset(x, y - kGpuSteps), above.field[component]);
      }
    }
  }
}

template <bool kAllSteps>
__global__ void __launch_bounds__(kWarpSize) strip_kernel(const __grid_constant__ Pass pass, const Strip* strips) {
  const Strip strip = strips[blockIdx.x];
  if (strip.gains == Strip::Gains::uniform) {
    stream_strip<Strip::Gains::uniform, kAllSteps>(pass, strip);
  } else if (strip.gains == Strip::Gains::centres_vary) {
    stream_strip<Strip::Gains::centres_vary, kAllSteps>(pass, strip);
  } else {
    stream_strip<Strip::Gains::faces_vary, kAllSteps>(pass, strip);
  }
}

}  // namespace phasor::waves
