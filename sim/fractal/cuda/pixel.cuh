#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/outcome.h"

namespace phasor::fractal {

// Most pixels of a whole set leave within so many iterations, and a stride would be wasted on them.
inline constexpr int kFirstSteps = 8;

// Takes whole strides for as long as the orbit stays inside, and returns the iterations that are then behind it.
template <int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class T, class Map>
__device__ __forceinline__ int stride(const Job& job, const Map& map, T& x, T& y) {
  const T limit = static_cast<T>(job.escape_squared);
  T kept_x = x;
  T kept_y = y;
  int done = kFirstSteps;
  int next_kept = kFirstSteps + kStride;  // NOLINT(misc-const-correctness): it changes with kFindCycles
  for (; done + kStride <= job.iterations; done += kStride) {
    T next_x = x;
    T next_y = y;
    bool inside = true;
#pragma unroll kUnroll
    for (int i = 0; i < kStride; ++i) {
      map.step(next_x, next_y);
      // False too once it has overflowed.
      if (!kEscapeIsFinal || i == kStride - 1) inside &= fused(next_x, next_x, next_y * next_y) <= limit;
    }
    if (!inside) break;
    x = next_x;
    y = next_y;
    if constexpr (kFindCycles) {
      // Brent's method: compare with a value that is kept for twice as long each time.
      if (x == kept_x && y == kept_y) return job.iterations;
      if (done + kStride >= next_kept) {
        next_kept *= 2;
        kept_x = x;
        kept_y = y;
      }
    }
  }
  return done;
}

// With a kUnroll of 0 it takes no strides.
template <class T, int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class Map>
__device__ __forceinline__ int escape_count(const Job& job, const Map& map, T& x, T& y) {
  const T limit = static_cast<T>(job.escape_squared);
  const auto escapes = [&] {
    map.step(x, y);
    return !(fused(x, x, y * y) <= limit);
  };
  int done = 0;
  if constexpr (kUnroll > 0) {
    if (job.iterations >= kFirstSteps) {
#pragma unroll kUnroll
      for (int n = 1; n <= kFirstSteps; ++n) {
        if (escapes()) return n;
      }
      done = stride<kUnroll, kEscapeIsFinal, kFindCycles>(job, map, x, y);
    }
  }
  while (done++ < job.iterations) {
    if (escapes()) return done;
  }
  return 0;
}

// The work of one thread: a few pixels of a row. The long orbits are usually in the middle rows, so those go first, and
// the short ones fill the GPU while they finish.
template <class T, int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class Map>
__device__ __forceinline__ void iterate_pixel(const Job& job, Map map) {
  const unsigned band =
      blockIdx.y % 2 == 0 ? (gridDim.y - 1) / 2 - blockIdx.y / 2 : (gridDim.y + 1) / 2 + blockIdx.y / 2;
  const int row = job.first_row + static_cast<int>(band * blockDim.y + threadIdx.y);
  if (row >= job.end_row) return;
  for (int column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); column < job.width;
       column += static_cast<int>(gridDim.x * blockDim.x)) {
    T x = 0;
    T y = 0;
    begin_orbit(job, column, row, map, x, y);
    const int count = escape_count<T, kUnroll, kEscapeIsFinal, kFindCycles>(job, map, x, y);
    record(job, column, row, map, count, x, y);
  }
}

}  // namespace phasor::fractal
