#pragma once

#include <bit>
#include <cstdint>

#include "sim/core/portable.h"

namespace phasor::fractal {

// (x + iy)·2^exponent: a double's digits, with a far greater range. The larger of |x| and |y| is from 1 to 2.
struct Wide {
  static constexpr int kZero = -(1 << 28);  // the exponent of 0, and the least of any

  double x = 0;
  double y = 0;
  int exponent = kZero;

  // 0 below a double's range. It must not be above it.
  PHASOR_HD static double power_of_two(int n) {
    return std::bit_cast<double>(static_cast<std::int64_t>(n < -1022 ? 0 : n + 1023) << 52U);
  }

  PHASOR_HD static Wide of(double real, double imaginary = 0, int power = 0) {
    const double larger = std::abs(real) > std::abs(imaginary) ? std::abs(real) : std::abs(imaginary);
    const int shift = static_cast<int>(std::bit_cast<std::uint64_t>(larger) >> 52U) - 1023;
    if (shift == -1023 || power + shift <= kZero) return {};
    const double scale = power_of_two(-shift);
    return {real * scale, imaginary * scale, power + shift < -kZero ? power + shift : -kZero};
  }

  [[nodiscard]] PHASOR_HD double real() const { return x * power_of_two(exponent); }
  [[nodiscard]] PHASOR_HD double imaginary() const { return y * power_of_two(exponent); }
  [[nodiscard]] PHASOR_HD Wide doubled() const { return {x, y, exponent + 1}; }
  [[nodiscard]] Wide size() const { return of(std::sqrt(x * x + y * y), 0, exponent); }

  PHASOR_HD Wide operator*(const Wide& other) const {
    return of(x * other.x - y * other.y, x * other.y + y * other.x, exponent + other.exponent);
  }

  PHASOR_HD Wide operator+(const Wide& other) const {
    const int larger = exponent > other.exponent ? exponent : other.exponent;
    const double mine = power_of_two(exponent - larger);
    const double theirs = power_of_two(other.exponent - larger);
    return of(x * mine + other.x * theirs, y * mine + other.y * theirs, larger);
  }

  [[nodiscard]] PHASOR_HD bool smaller_than(const Wide& other) const {
    const int gap = clamped(exponent - other.exponent, -4, 4);
    return (x * x + y * y) * power_of_two(2 * gap) < other.x * other.x + other.y * other.y;
  }
};

}  // namespace phasor::fractal
