#pragma once

#ifndef __CUDACC_RTC__  // NVRTC has the maths built in, and no standard headers
#include <cmath>
#endif

// Marks a function that both the CPU and the GPU compile.
#ifdef __CUDACC__
#define PHASOR_HD __host__ __device__ __forceinline__
#else
#define PHASOR_HD inline __attribute__((always_inline))
#endif

namespace phasor {

// a·b + c, rounded once. Contraction is off in the build, so every kernel rounds where the formula says.
#ifdef __wasm__  // it has no such instruction, and the library's exact way is very slow
PHASOR_HD float fused(float a, float b, float c) { return static_cast<float>(double{a} * b + c); }
PHASOR_HD double fused(double a, double b, double c) { return a * b + c; }
#else
PHASOR_HD float fused(float a, float b, float c) { return fmaf(a, b, c); }
PHASOR_HD double fused(double a, double b, double c) { return fma(a, b, c); }
#endif

PHASOR_HD float root_of(float square) { return sqrtf(square); }
PHASOR_HD double root_of(double square) { return sqrt(square); }

template <class T>
PHASOR_HD T clamped(T value, T low, T high) {
  return value < low ? low : (value > high ? high : value);
}

PHASOR_HD int ceil_div(int count, int step) { return (count + step - 1) / step; }
PHASOR_HD int round_up(int count, int step) { return ceil_div(count, step) * step; }
PHASOR_HD int wrapped(int index, int period) { return (index % period + period) % period; }

}  // namespace phasor
