#pragma once

#include "sim/waves/solver/gpu_regions.h"

// One launch takes many passes, with no barrier between them. A region may begin a pass once those that it touches have
// ended the last one: they have then written its halo, and read what it will overwrite.
namespace phasor::waves {

__device__ __forceinline__ unsigned acquire(const unsigned* from) {
  unsigned value = 0;  // NOLINT(misc-const-correctness): the load writes it
  asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(from) : "memory");
  return value;
}

// This lane's, of the next 32 in the list.
__device__ __forceinline__ int first_neighbour(const GpuWork& work, Neighbours left) {
  return work.neighbours[min(left.begin + static_cast<int>(threadIdx.x) % kWarpSize, left.end - 1)];
}

// By one warp, which must then meet the region's other threads. Its lanes never part, here or below: the compiler would
// then have to allow for that at every shuffle.
__device__ __forceinline__ void wait_for(const GpuWork& work, Neighbours left, int first, int pass) {
  for (int neighbour = first; pass > 0; neighbour = first_neighbour(work, left)) {
    // NOLINTNEXTLINE(modernize-use-integer-sign-comparison): the counts wrap round, so their difference is signed
    while (__any_sync(kWholeWarp, static_cast<int>(acquire(work.progress + neighbour) - work.passes_before) < pass)) {
    }
    left.begin += kWarpSize;
    if (left.begin >= left.end) break;
  }
}

// By one warp, after all of the region's threads have met.
__device__ __forceinline__ void announce_end(const GpuWork& work, int region, int pass) {
  if (pass + 1 == work.passes) return;
  asm volatile("st.release.gpu.global.u32 [%0], %1;" ::"l"(work.progress + region), "r"(work.passes_before + pass + 1)
               : "memory");
}

}  // namespace phasor::waves
