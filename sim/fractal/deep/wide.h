#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "sim/fractal/deep/float_pair.h"

namespace phasor::fractal {

// (x + iy)·2^exponent: the digits of an N, with a far greater range. The larger of |x| and |y| is from 1 to 2.
template <class N>
struct WideOf {
  using Lead = Leading<N>;
  using Bits = std::conditional_t<sizeof(Lead) == sizeof(double), std::uint64_t, std::uint32_t>;

  static constexpr int kZero = -(1 << 28);  // the exponent of 0, and the least of any
  static constexpr int kBias = std::numeric_limits<Lead>::max_exponent - 1;
  static constexpr unsigned kFractionBits = std::numeric_limits<Lead>::digits - 1;

  N x{};
  N y{};
  int exponent = kZero;

  bool operator==(const WideOf&) const = default;

  // 0 below a Lead's range. It must not be above it.
  PHASOR_HD static Lead power_of_two(int n) {
    return std::bit_cast<Lead>(static_cast<Bits>(n < -kBias ? 0 : n + kBias) << kFractionBits);
  }

  PHASOR_HD static WideOf of(N real, N imaginary = {}, int power = 0) {
    const Lead across = std::abs(leading(real));
    const Lead up = std::abs(leading(imaginary));
    const int shift = static_cast<int>(std::bit_cast<Bits>(across > up ? across : up) >> kFractionBits) - kBias;
    if (shift == -kBias || power + shift <= kZero) return {};
    const Lead scale = power_of_two(-shift);
    return {real * scale, imaginary * scale, power + shift < -kZero ? power + shift : -kZero};
  }

  static WideOf from(const WideOf<double>& other) { return {N(other.x), N(other.y), other.exponent}; }

  [[nodiscard]] PHASOR_HD N real() const { return x * power_of_two(exponent); }
  [[nodiscard]] PHASOR_HD N imaginary() const { return y * power_of_two(exponent); }
  [[nodiscard]] PHASOR_HD WideOf doubled() const { return {x, y, exponent + 1}; }
  [[nodiscard]] WideOf size() const { return of(std::sqrt(x * x + y * y), 0, exponent); }
  // |x + iy|², without the exponent.
  [[nodiscard]] PHASOR_HD Lead digits_squared() const { return leading(x) * leading(x) + leading(y) * leading(y); }

  // |this|² / |other|², held within 2^±100. It is 0 if this is.
  [[nodiscard]] PHASOR_HD Lead ratio_squared(const WideOf& other) const {
    const Lead below = other.digits_squared();
    return digits_squared() * power_of_two(2 * clamped(exponent - other.exponent, -48, 48)) / (below > 0 ? below : 1);
  }

  PHASOR_HD WideOf operator-() const { return {-x, -y, exponent}; }

  PHASOR_HD WideOf operator*(const WideOf& other) const {
    const WideOf product = loosely_times(other);
    return of(product.x, product.y, product.exponent);
  }

  PHASOR_HD WideOf operator+(const WideOf& other) const {
    const int larger = exponent > other.exponent ? exponent : other.exponent;
    const Lead mine = power_of_two(exponent - larger);
    const Lead theirs = power_of_two(other.exponent - larger);
    return of(x * mine + other.x * theirs, y * mine + other.y * theirs, larger);
  }

  // ab + cd, which is brought into range only once.
  PHASOR_HD static WideOf sum_of_products(const WideOf& a, const WideOf& b, const WideOf& c, const WideOf& d) {
    return a.loosely_times(b) + c.loosely_times(d);
  }

  [[nodiscard]] PHASOR_HD bool smaller_than(const WideOf& other) const {
    return digits_squared() * power_of_two(2 * clamped(exponent - other.exponent, -4, 4)) < other.digits_squared();
  }

 private:
  // Its parts may be up to 8.
  [[nodiscard]] PHASOR_HD WideOf loosely_times(const WideOf& other) const {
    return {x * other.x + -(y * other.y), x * other.y + y * other.x, exponent + other.exponent};
  }
};

using Wide = WideOf<double>;

}  // namespace phasor::fractal
