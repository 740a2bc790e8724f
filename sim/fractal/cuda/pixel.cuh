#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/outcome.h"

namespace phasor::fractal {

// Takes whole strides for as long as the orbit stays inside, and returns the iterations that are then behind it.
template <int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class T, class Map>
__device__ __forceinline__ int stride(const Job& job, const Map& map, T& x, T& y) {
  const T limit = static_cast<T>(job.escape_squared);
  T kept_x = x;
  T kept_y = y;
  int done = 0;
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
      // Brent's method: compare with the value at the last power of two.
      if (x == kept_x && y == kept_y) return job.iterations;
      if ((done & (done - 1)) == 0) {
        kept_x = x;
        kept_y = y;
      }
    }
  }
  return done;
}

// The work of one thread. With a kUnroll of 0 it takes no strides.
template <class T, int kUnroll, bool kEscapeIsFinal, bool kFindCycles, class Map>
__device__ __forceinline__ void iterate_pixel(const Job& job, Map map) {
  const int column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int row = job.first_row + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (column >= job.width || row >= job.end_row) return;
  const T limit = static_cast<T>(job.escape_squared);
  T x = 0;
  T y = 0;
  begin_orbit(job, column, row, map, x, y);
  int done = 0;
  if constexpr (kUnroll > 0) done = stride<kUnroll, kEscapeIsFinal, kFindCycles>(job, map, x, y);
  T size = 0;
  for (; size <= limit && done < job.iterations; ++done) {
    map.step(x, y);
    size = fused(x, x, y * y);
  }
  record(job, column, row, map, size <= limit ? 0 : done, x, y);
}

}  // namespace phasor::fractal
