#pragma once

#include <cuda_pipeline_primitives.h>

#include "sim/waves3d/solver/cuda/blocked_pass.h"

#define PHASOR_DEVICE __device__ __forceinline__

// A thread has four cells of a row, and moves them as one.
namespace phasor::waves3d {

inline constexpr unsigned kAllLanes = ~0U;

using Quad = std::array<float, kQuad>;
using Quads = std::array<Quad, 3>;  // by part

PHASOR_DEVICE Quad unpacked(float4 quad) { return {quad.x, quad.y, quad.z, quad.w}; }
PHASOR_DEVICE float4 packed(const Quad& quad) { return {quad[0], quad[1], quad[2], quad[3]}; }

// Written out, since the compiler may split a plain assignment into four, and cannot tell which memory it is to.
PHASOR_DEVICE void store(float* to, float4 quad) {  // NOLINT(readability-non-const-parameter)
  asm volatile("st.global.v4.f32 [%0], {%1, %2, %3, %4};" ::"l"(to), "f"(quad.x), "f"(quad.y), "f"(quad.z),
               "f"(quad.w));
}

PHASOR_DEVICE void store(float* to, float value) {  // NOLINT(readability-non-const-parameter)
  asm volatile("st.global.f32 [%0], %1;" ::"l"(to), "f"(value));
}

// Its whole line, into the second cache.
PHASOR_DEVICE void prefetch_line(const float* value) { asm volatile("prefetch.global.L2 [%0];" ::"l"(value)); }

PHASOR_DEVICE float* array_of(Planes planes, int number, Index offset = 0) {
  return planes.first + (planes.apart * number + offset);
}
PHASOR_DEVICE Planes medium_planes(const BlockedPass& pass, int number, int z) {
  const HalfStep& step = pass.halves[0];
  return {const_cast<float*>(pass.media()[number]) + static_cast<Index>(z * step.pitch * step.total[1]),
          static_cast<Index>(step.cells), -1};
}

}  // namespace phasor::waves3d
