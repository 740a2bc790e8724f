#include "sim/lab/cpu/reals.h"

#include <algorithm>
#include <cfloat>

#include "sim/lab/cpu/lanewise.h"

// Arithmetic on reals. What the GPU only approximates is worked out in doubles and rounded, which is within its error.
namespace phasor::lab::cpu {
namespace {

double smallest_normal(Type type) {
  if (type.bytes == 8) return DBL_MIN;
  return type.format() == RealFormat::half ? 0x1p-14 : FLT_MIN;
}

Bits sign_bit(Type type) { return Bits{1} << (8 * type.bytes - 1); }

// A product of floats is exact in a double. Rounding the sum twice errs only at a tie, or for a tiny result.
float fused_floats(float a, float b, float c) {
  const double product = static_cast<double>(a) * b;
  const double sum = product + c;
  const bool tie = std::bit_cast<Bits>(sum) % (1U << 29U) == 1U << 28U;
  if (!tie && !(std::abs(sum) < FLT_MIN && sum != 0)) return static_cast<float>(sum);
  return value_of<float>(to_bits(RealFormat::single, exact_sum(product, c)));
}

// With no modifier to heed, the CPU's own arithmetic is the GPU's.
template <class T>
Compute plain_operation(const Opcode& opcode) {
  if (opcode.is("add")) return lanewise([](T a, T b) { return a + b; });
  if (opcode.is("sub")) return lanewise([](T a, T b) { return a - b; });
  if (opcode.is("mul")) return lanewise([](T a, T b) { return a * b; });
  if (opcode.is("div")) return lanewise([](T a, T b) { return a / b; });
  if (opcode.is("rcp")) return lanewise([](T a) { return 1 / a; });
  if (opcode.is("sqrt")) return lanewise([](T a) { return std::sqrt(a); });
  if (!opcode.is_one_of({"fma", "mad"})) return nullptr;
  if (sizeof(T) == sizeof(double)) return lanewise([](double a, double b, double c) { return std::fma(a, b, c); });
  return lanewise([](float a, float b, float c) { return fused_floats(a, b, c); });
}

template <class Formula>
Compute of_one(Formula /*formula*/) {
  return lanewise(
      [](const Modifiers& how, Bits a) { return write_real(how, Exact{Formula()(read_real(how, how.type, a))}); });
}

template <class Formula>
Compute of_two(Formula /*formula*/) {
  return lanewise([](const Modifiers& how, Bits a, Bits b) {
    return write_real(how, Exact{Formula()(how, read_real(how, how.type, a), read_real(how, how.type, b))});
  });
}

// Rounding down, opposites add up to -0.
Exact sum_of(const Modifiers& how, double a, double b) {
  if (how.rounding == Rounding::down && a + b == 0) return {-(-a - b)};
  return exact_sum(a, b);
}

Bits fused_reals(const Modifiers& how, Bits first, Bits second, Bits third) {
  const double a = read_real(how, how.type, first);
  const double b = read_real(how, how.type, second);
  const double c = read_real(how, how.type, third);
  if (how.type.bytes < 8) return write_real(how, sum_of(how, a * b, c));
  const Exact result = exact_fused(a, b, c);
  return write_real(how, result.nearest == 0 && result.rest == 0 ? sum_of(how, a * b, c) : result);
}

Compute rounded_operation(const Opcode& opcode) {
  if (opcode.is("add")) return of_two([](const Modifiers& how, double a, double b) { return sum_of(how, a, b); });
  if (opcode.is("sub")) return of_two([](const Modifiers& how, double a, double b) { return sum_of(how, a, -b); });
  if (opcode.is("mul"))
    return of_two([](const Modifiers& how, double a, double b) {
      return how.type.bytes < 8 ? Exact{a * b} : exact_product(a, b);
    });
  if (opcode.is("div"))
    return of_two([](const Modifiers& how, double a, double b) {
      return how.type.bytes < 8 ? Exact{a / b} : exact_quotient(a, b);
    });
  if (opcode.is("rcp")) return of_one([](double a) { return exact_quotient(1, a); });
  if (opcode.is("sqrt")) return of_one([](double a) { return exact_root(a); });
  if (opcode.is("rsqrt")) return of_one([](double a) { return 1 / std::sqrt(a); });
  if (opcode.is("sin")) return of_one([](double a) { return std::sin(a); });
  if (opcode.is("cos")) return of_one([](double a) { return std::cos(a); });
  if (opcode.is("lg2")) return of_one([](double a) { return std::log2(a); });
  if (opcode.is("ex2")) return of_one([](double a) { return std::exp2(a); });
  if (opcode.is("tanh")) return of_one([](double a) { return std::tanh(a); });
  if (opcode.is("neg")) return of_one([](double a) { return -a; });
  if (opcode.is("abs")) return of_one([](double a) { return std::abs(a); });
  if (!opcode.is_one_of({"fma", "mad"})) return nullptr;
  return lanewise([](const Modifiers& how, Bits a, Bits b, Bits c) { return fused_reals(how, a, b, c); });
}

Compute extreme(Opcode& opcode, Modifiers& modifiers) {
  modifiers.variant = opcode.take("NaN") ? 1 : 0;
  if (opcode.is("min")) {
    return of_two([](const Modifiers& how, double a, double b) {
      return how.variant != 0 && std::isunordered(a, b) ? a + b : lesser(a, b);
    });
  }
  return of_two([](const Modifiers& how, double a, double b) {
    return how.variant != 0 && std::isunordered(a, b) ? a + b : greater(a, b);
  });
}

// The variant has a bit for each of these that passes: NaN, infinite, subnormal, and normal or zero.
Compute classification(Opcode& opcode, Modifiers& modifiers) {
  constexpr std::array kPassing{0b0001U, 0b0010U, 0b0100U, 0b1000U, 0b1100U, 0b1110U};
  modifiers.variant = kPassing.at(
      opcode.take_one_of({"notanumber", "infinite", "subnormal", "normal", "finite", "number"}).value_or(0));
  return lanewise([](const Modifiers& how, Bits bits) {
    const double size = std::abs(read_real(how, how.type, bits));
    const unsigned finite = size > 0 && size < smallest_normal(how.type) ? 2 : 3;
    return how.variant >> (std::isnan(size) ? 0 : (std::isinf(size) ? 1 : finite));
  });
}

}  // namespace

void take_real_modifiers(Opcode& opcode, Modifiers& modifiers) {
  const std::optional<unsigned> whole = opcode.take_one_of({"rni", "rzi", "rmi", "rpi"});
  modifiers.to_whole = whole.has_value();
  modifiers.rounding = static_cast<Rounding>(whole ? *whole : opcode.take_one_of({"rn", "rz", "rm", "rp"}).value_or(0));
  modifiers.flushes = opcode.take("ftz");
  modifiers.saturates = opcode.take("sat");
  modifiers.rectifies = opcode.take("relu");
}

double read_real(const Modifiers& how, Type type, Bits bits) {
  const double value = from_bits(type.format(), bits);
  return how.flushes && std::abs(value) < smallest_normal(type) ? std::copysign(0.0, value) : value;
}

Bits write_real(const Modifiers& how, Exact value) {
  const Bits bits = to_bits(how.type.format(), value, how.rounding);
  if (!how.flushes && !how.saturates && !how.rectifies) return bits;
  double rounded = read_real(how, how.type, bits);
  if (how.saturates) rounded = rounded > 0 ? std::min(rounded, 1.0) : 0;
  if (how.rectifies && rounded <= 0) rounded = 0;
  return to_bits(how.type.format(), {rounded});
}

double lesser(double a, double b) {
  if (a == b) return std::signbit(a) ? a : b;
  return a < b || std::isnan(b) ? a : b;
}

Compute real_operation(Opcode& opcode, Modifiers& modifiers) {
  const Type type = opcode.type();
  if (!type.is_real() || type.is_pair) return nullptr;
  take_real_modifiers(opcode, modifiers);
  opcode.take_all({"approx", "full"});
  if (opcode.is_one_of({"min", "max"})) return extreme(opcode, modifiers);
  if (opcode.is("testp")) return classification(opcode, modifiers);
  if (opcode.is("copysign")) {
    return lanewise([](const Modifiers& how, Bits sign, Bits size) {
      return (sign & sign_bit(how.type)) | (size & ~sign_bit(how.type));
    });
  }
  const bool plain = modifiers.rounding == Rounding::nearest && !modifiers.flushes && !modifiers.saturates;
  Compute quick = nullptr;
  if (plain && type.bytes > 2)
    quick = type.bytes == 4 ? plain_operation<float>(opcode) : plain_operation<double>(opcode);
  return quick ? quick : rounded_operation(opcode);
}

}  // namespace phasor::lab::cpu
