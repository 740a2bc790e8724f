#pragma once

#include "sim/waves/solver/pass.h"

namespace phasor::waves {

// A few cells in one thread's registers, which the formulas of yee.inc and media.inc take as one number.
template <int kSize>
struct Pack {
  using Vector = std::conditional_t<kSize == 4, float4, std::conditional_t<kSize == 2, float2, float1>>;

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

  // In one access, so the address must be a multiple of the size.
  static __device__ __forceinline__ Pack load(const float* from) {
    const Vector v = *reinterpret_cast<const Vector*>(from);
    return of([&](int k) { return (&v.x)[k]; });
  }
  __device__ __forceinline__ void store(float* to) const {
    if constexpr (kSize == 4) {
      *reinterpret_cast<float4*>(to) = {values[0], values[1], values[2], values[3]};
    } else if constexpr (kSize == 2) {
      *reinterpret_cast<float2*>(to) = {values[0], values[1]};
    } else {
      *to = values[0];
    }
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
  // A Newton step rounds it as division does, without the branch for numbers at the ends of a float's range.
  friend __device__ __forceinline__ Pack inverse(const Pack& a) {
    return of([&](int k) {
      const float rough = __fdividef(1, a[k]);
      return phasor::fused(rough, phasor::fused(-a[k], rough, 1.0F), rough);
    });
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
