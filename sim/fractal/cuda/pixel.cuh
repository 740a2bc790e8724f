#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/outcome.h"

namespace phasor::fractal {

// Most pixels of a whole set leave within so many iterations, and a stride would be wasted on them.
inline constexpr int kFirstSteps = 8;
// A warp runs for as long as its slowest lane, so a block packs the orbits that outlast this into fewer warps.
inline constexpr int kStepsUntilPacked = kFirstSteps + 16 * kStride;

template <class T>
struct QuickOrbit {
  T x;
  T y;
  int left;  // iterations

  static constexpr int kRepeats = -64;  // in place of that; finishing takes only one more off

  [[nodiscard]] __device__ bool repeats() const { return left <= kRepeats; }
};

// False too once it has overflowed.
template <class T>
__device__ __forceinline__ bool is_inside(const Job& job, T x, T y) {
  return fused(x, x, y * y) <= job.frame<T>().escape_squared;
}

// Returns true if the orbit is still inside after so many steps.
template <int kSteps, int kUnroll, bool kEscapeIsFinal, class T, class Map>
__device__ __forceinline__ bool leap(const Job& job, const Map& map, T& x, T& y) {
  bool inside = true;
#pragma unroll kUnroll
  for (int i = 0; i < kSteps; ++i) {
    map.step(x, y);
    if (!kEscapeIsFinal || i == kSteps - 1) inside &= is_inside(job, x, y);
  }
  return inside;
}

// Takes whole strides, at least one, while `spared` iterations are left. Returns false if the orbit ends first.
template <int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class T, class Map>
__device__ __forceinline__ bool stride(const Job& job, const Map& map, QuickOrbit<T>& orbit, int spared) {
  QuickOrbit<T> next = orbit;
  QuickOrbit<T> kept = orbit;  // NOLINT(misc-const-correctness): these two change with kFindCycles
  int kept_for = kStride;      // NOLINT(misc-const-correctness)
  bool inside = true;
  for (bool going = true; going;) {
    orbit = next;
    next.left -= kStride;
    inside = leap<kStride, kUnroll, kEscapeIsFinal>(job, map, next.x, next.y);
    going = inside && next.left >= spared + kStride;
    if constexpr (kFindCycles) {
      // Brent's method: compare with a value that is kept for twice as long each time.
      if (inside && next.x == kept.x && next.y == kept.y) {
        orbit = {next.x, next.y, QuickOrbit<T>::kRepeats};
        return false;
      }
      if (kept.left - next.left >= kept_for) {
        kept = next;
        kept_for *= 2;
      }
    }
  }
  orbit = inside ? next : QuickOrbit<T>{orbit.x, orbit.y, next.left + kStride};
  return inside;
}

// Takes those steps unless the orbit would end within them.
template <int kSteps, class T, class Map>
__device__ __forceinline__ void try_leap(const Job& job, const Map& map, QuickOrbit<T>& orbit) {
  QuickOrbit<T> next{orbit.x, orbit.y, orbit.left - kSteps};
  if (leap<kSteps, kSteps, true>(job, map, next.x, next.y) && next.left >= 0) orbit = next;
}

// Returns the count. With `kHalving`, an orbit that ends within a stride takes only a few single steps.
template <bool kHalving, class T, class Map>
__device__ __forceinline__ int finish(const Job& job, const Map& map, QuickOrbit<T>& orbit) {
  if constexpr (kHalving) {
    try_leap<kStride / 2>(job, map, orbit);
    try_leap<kStride / 4>(job, map, orbit);
    try_leap<kStride / 8>(job, map, orbit);
  }
  while (orbit.left-- > 0) {
    if (!leap<1, 1, true>(job, map, orbit.x, orbit.y)) return job.iterations - orbit.left;
  }
  return 0;
}

// Returns the count, or −1 if the orbit outlasts kStepsUntilPacked and has a stride to go.
template <int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class T, class Map>
__device__ __forceinline__ int begin(const Job& job, const Map& map, QuickOrbit<T>& orbit) {
  if (job.iterations >= kFirstSteps + kStride) {
#pragma unroll kUnroll
    for (int n = 1; n <= kFirstSteps; ++n) {
      if (!leap<1, 1, true>(job, map, orbit.x, orbit.y)) return n;
    }
    orbit.left -= kFirstSteps;
    const int spared = job.iterations >= kStepsUntilPacked + kStride ? job.iterations - kStepsUntilPacked : 0;
    if (stride<kUnroll, kEscapeIsFinal, kFindCycles>(job, map, orbit, spared) && spared > 0) return -1;
  }
  return finish<(kEscapeIsFinal && kUnroll > 1)>(job, map, orbit);
}

template <class T, class Map>
__device__ __forceinline__ void end_orbit(const Job& job, int column, int row, const Map& map, int count,
                                          const QuickOrbit<T>& orbit) {
  if (!record(job, column, row, map, count, orbit.repeats(), orbit.x, orbit.y))
    job.undecided.add(row * job.width + column);
}

// The work of one thread: a few pixels of a row, and then its share of the block's long orbits. Most of those are in
// the middle rows, which therefore go first, so that short orbits fill the GPU while they finish.
template <class T, int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class Map>
__device__ __forceinline__ void iterate_pixels(const Job& job, Map map) {
  struct Long {
    T x;
    T y;
    int column;
    int row;
  };
  __shared__ Long packed[kBlockThreads * kMostPixelsInThread];  // NOLINT(modernize-avoid-c-arrays)
  __shared__ int packed_count;
  const int thread = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  if (thread == 0) packed_count = 0;
  __syncthreads();

  const unsigned band =
      blockIdx.y % 2 == 0 ? (gridDim.y - 1) / 2 - blockIdx.y / 2 : (gridDim.y + 1) / 2 + blockIdx.y / 2;
  const int row = job.first_row + static_cast<int>(band * blockDim.y + threadIdx.y);
  const int end = row < job.end_row ? job.width : 0;
  for (int column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); column < end;
       column += static_cast<int>(gridDim.x * blockDim.x)) {
    QuickOrbit<T> orbit{0, 0, job.iterations};
    begin_orbit(job, column, row, map, orbit.x, orbit.y);
    const int count = begin<kUnroll, kEscapeIsFinal, kFindCycles>(job, map, orbit);
    if (count >= 0) {
      end_orbit(job, column, row, map, count, orbit);
    } else {
      packed[atomicAdd(&packed_count, 1)] = {orbit.x, orbit.y, column, row};
    }
  }
  __syncthreads();

  for (int i = thread; i < packed_count; i += kBlockThreads) {
    const Long taken = packed[i];
    QuickOrbit<T> orbit{};
    begin_orbit(job, taken.column, taken.row, map, orbit.x, orbit.y);
    orbit = {taken.x, taken.y, job.iterations - kStepsUntilPacked};
    stride<kUnroll, kEscapeIsFinal, kFindCycles>(job, map, orbit, 0);
    const int count = finish<(kEscapeIsFinal && kUnroll > 1)>(job, map, orbit);
    end_orbit(job, taken.column, taken.row, map, count, orbit);
  }
}

}  // namespace phasor::fractal
