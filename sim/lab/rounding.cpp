#include "sim/lab/rounding.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

namespace phasor::lab {
namespace {

constexpr int kDoubleFraction = 52;
constexpr int kDoubleBias = 1023;

struct Widths {
  int exponent;
  int fraction;

  [[nodiscard]] int bias() const { return (1 << (exponent - 1)) - 1; }
  [[nodiscard]] std::uint64_t sign() const { return std::uint64_t{1} << (exponent + fraction); }
  [[nodiscard]] std::uint64_t infinity() const { return sign() - (std::uint64_t{1} << fraction); }
};

Widths widths_of(RealFormat format) {
  if (format == RealFormat::half) return {5, 10};
  return {8, format == RealFormat::bfloat16 ? 7 : 23};
}

// An overflow lies on this side of infinity, so rounding towards zero gives the largest number.
Exact checked(double nearest, double rest, bool finite_inputs) {
  if (std::isfinite(nearest)) return {nearest, std::isfinite(rest) ? rest : 0};
  return {nearest, finite_inputs && std::isinf(nearest) ? -nearest : 0};
}

// The rest is worked out near 1, where it cannot underflow.
struct Scaled {
  explicit Scaled(double value) : digits(std::frexp(value, &exponent)) {}

  int exponent = 0;
  double digits;
};

double round_double(Exact value, Rounding rounding) {
  if (value.rest == 0 || rounding == Rounding::nearest) return value.nearest;
  const bool upward = rounding == Rounding::up || (rounding == Rounding::to_zero && std::signbit(value.nearest));
  return upward == (value.rest > 0) ? std::nextafter(value.nearest, upward ? HUGE_VAL : -HUGE_VAL) : value.nearest;
}

}  // namespace

// Knuth's two-sum.
Exact exact_sum(double a, double b) {
  const double sum = a + b;
  const double part = sum - a;
  return checked(sum, (a - (sum - part)) + (b - part), std::isfinite(a) && std::isfinite(b));
}

Exact exact_product(double a, double b) {
  const Scaled x(a);
  const Scaled y(b);
  const double rest = std::fma(x.digits, y.digits, -std::ldexp(a * b, -x.exponent - y.exponent));
  return checked(a * b, rest, std::isfinite(a) && std::isfinite(b));
}

// By Boldo and Muller's error of a fused multiply-add. Of a term that is far the smaller, only the sign matters.
Exact exact_fused(double a, double b, double c) {
  constexpr int kFarApart = 200;
  const double nearest = std::fma(a, b, c);
  if (!std::isfinite(nearest) || a == 0 || b == 0)
    return checked(nearest, 0, std::isfinite(a) && std::isfinite(b) && std::isfinite(c));
  const Scaled x(a);
  const Scaled y(b);
  const Scaled z(c);
  const int exponent = x.exponent + y.exponent;
  if (c != 0 && z.exponent > exponent + kFarApart) return {nearest, x.digits * y.digits};
  const double addend = std::ldexp(z.digits, std::max(z.exponent - exponent, -kFarApart));
  const double sum = std::fma(x.digits, y.digits, addend);
  const double product = x.digits * y.digits;
  const Exact low = exact_sum(addend, std::fma(x.digits, y.digits, -product));
  const Exact high = exact_sum(product, low.nearest);
  const double lost_to_underflow = sum - std::ldexp(nearest, -exponent);
  return {nearest, lost_to_underflow != 0 ? lost_to_underflow : ((high.nearest - sum) + high.rest) + low.rest};
}

Exact exact_quotient(double a, double b) {
  const Scaled x(a);
  const Scaled y(b);
  const double left = std::fma(-std::ldexp(a / b, y.exponent - x.exponent), y.digits, x.digits);
  return checked(a / b, b < 0 ? -left : left, std::isfinite(a) && b != 0);
}

Exact exact_root(double a) {
  const int half = Scaled(a).exponent / 2;
  const double root = std::ldexp(std::sqrt(a), -half);
  return checked(std::sqrt(a), std::fma(-root, root, std::ldexp(a, -2 * half)), false);
}

double from_bits(RealFormat format, std::uint64_t bits) {
  if (format == RealFormat::full) return std::bit_cast<double>(bits);
  if (format != RealFormat::half)
    return std::bit_cast<float>(static_cast<std::uint32_t>(format == RealFormat::single ? bits : bits << 16U));
  const std::uint64_t size = bits & 0x7fffU;
  // Moved into a double's fields, it lacks only the difference of the biases.
  double value = std::bit_cast<double>(size << 42U) * 0x1p1008;
  if (size >= 0x7c00) value = size == 0x7c00 ? HUGE_VAL : NAN;
  return (bits & 0x8000U) != 0 ? -value : value;
}

std::uint64_t to_bits(RealFormat format, Exact value, Rounding rounding) {
  if (format == RealFormat::full) return std::bit_cast<std::uint64_t>(round_double(value, rounding));
  const Widths widths = widths_of(format);
  if (std::isnan(value.nearest)) return widths.sign() - 1;
  const bool negative = std::signbit(value.nearest);
  const std::uint64_t sign = negative ? widths.sign() : 0;
  if (std::isinf(value.nearest)) return sign | widths.infinity();

  // An odd last bit stands for the rest, so that rounding twice does no harm.
  auto size = std::bit_cast<std::uint64_t>(std::abs(value.nearest));
  if (value.rest != 0 && size % 2 == 0) size = size == 0 || (value.rest < 0) == negative ? size + 1 : size - 1;
  const int exponent = static_cast<int>(size >> kDoubleFraction) - kDoubleBias + widths.bias();
  const std::uint64_t hidden = std::uint64_t{1} << kDoubleFraction;
  const std::uint64_t digits = size < hidden ? size : (size % hidden | hidden);
  const int dropped = std::min(60, kDoubleFraction - widths.fraction + std::max(0, 1 - exponent));
  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  const std::uint64_t lost = digits % (2 * half);
  std::uint64_t bits = (static_cast<std::uint64_t>(std::max(0, exponent - 1)) << widths.fraction) + (digits >> dropped);

  const bool outward = rounding == (negative ? Rounding::down : Rounding::up);
  const bool nearest = rounding == Rounding::nearest;
  if (nearest ? lost > half || (lost == half && bits % 2 == 1) : outward && lost > 0) ++bits;
  return sign | std::min(bits, widths.infinity() - (nearest || outward ? 0 : 1));
}

}  // namespace phasor::lab
