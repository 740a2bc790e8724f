#pragma once

#include "sim/core/portable.h"

namespace phasor::fractal {

// 48 bits as the sum of two floats, for cards on which a double costs as much as 32 or 64 floats.
struct FloatPair {
  float high = 0;
  float low = 0;  // what the rounding of `high` left out

  FloatPair() = default;
  PHASOR_HD FloatPair(float upper, float lower) : high(upper), low(lower) {}
  // Exact, up to 2²⁴.
  PHASOR_HD explicit FloatPair(int whole) : high(static_cast<float>(whole)) {}
  explicit FloatPair(double value) : high(static_cast<float>(value)), low(static_cast<float>(value - high)) {}

  bool operator==(const FloatPair&) const = default;
  PHASOR_HD FloatPair operator-() const { return {-high, -low}; }
  // By a power of two.
  PHASOR_HD FloatPair operator*(float scale) const { return {high * scale, low * scale}; }

  // Knuth's two-sum finds the rounding error of the leading parts.
  PHASOR_HD FloatPair operator+(FloatPair other) const {
    const float sum = high + other.high;
    const float taken = sum - high;
    const float error = (high - (sum - taken)) + (other.high - taken) + (low + other.low);
    const float total = sum + error;
    return {total, error - (total - sum)};
  }

  PHASOR_HD FloatPair operator*(FloatPair other) const {
    const float product = high * other.high;
    return {product, fused(low, other.high, fused(high, other.low, fused(high, other.high, -product)))};
  }
};

using phasor::fused;
PHASOR_HD FloatPair fused(FloatPair a, FloatPair b, FloatPair c) { return a * b + c; }
PHASOR_HD FloatPair twice(FloatPair value) { return value * 2; }

// A number's leading part, which is all that a comparison needs.
PHASOR_HD double leading(double value) { return value; }
PHASOR_HD float leading(FloatPair value) { return value.high; }
// The same of a sum, which may cancel.
PHASOR_HD double leading(double a, double b) { return a + b; }
PHASOR_HD float leading(FloatPair a, FloatPair b) { return (a.high + b.high) + (a.low + b.low); }

// N is double or FloatPair.
template <class N>
using Leading = decltype(leading(N()));

}  // namespace phasor::fractal
