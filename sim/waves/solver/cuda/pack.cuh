#pragma once

#include "sim/waves/solver/pass.h"

namespace phasor::waves {

// A few cells in one thread's registers, which the formulas of yee.inc and media.inc take as one number.
template <int kSize>
struct Pack {
  std::array<float, kSize> values;

  template <class Each>
  static __device__ __forceinline__ Pack of(const Each& each) {
    Pack pack;
#pragma unroll
    for (int k = 0; k < kSize; ++k) pack[k] = each(k);
    return pack;
  }
  static __device__ __forceinline__ Pack all(float value) {
    return of([&](int /*k*/) { return value; });
  }

  __device__ __forceinline__ float& operator[](int k) { return values[k]; }
  __device__ __forceinline__ float operator[](int k) const { return values[k]; }

  friend __device__ __forceinline__ Pack operator+(const Pack& a, const Pack& b) {
    return of([&](int k) { return a[k] + b[k]; });
  }
  friend __device__ __forceinline__ Pack operator-(const Pack& a, const Pack& b) {
    return of([&](int k) { return a[k] - b[k]; });
  }
  friend __device__ __forceinline__ Pack operator*(const Pack& a, const Pack& b) {
    return of([&](int k) { return a[k] * b[k]; });
  }
  friend __device__ __forceinline__ Pack operator/(const Pack& a, const Pack& b) {
    return of([&](int k) { return a[k] / b[k]; });
  }
  friend __device__ __forceinline__ Pack fused(const Pack& a, const Pack& b, const Pack& c) {
    return of([&](int k) { return phasor::fused(a[k], b[k], c[k]); });
  }
  friend __device__ __forceinline__ Pack larger(const Pack& a, const Pack& b) {
    return of([&](int k) { return a[k] > b[k] ? a[k] : b[k]; });
  }
  friend __device__ __forceinline__ Pack filled(const Pack& /*like*/, float value) { return all(value); }
};

}  // namespace phasor::waves
