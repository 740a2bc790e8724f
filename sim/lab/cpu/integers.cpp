#include <algorithm>
#include <limits>

#include "sim/lab/cpu/lanewise.h"

// Arithmetic on whole numbers. Sums and low products are the same at any width, so they take all 64 bits.
namespace phasor::lab::cpu {
namespace {

using Signed = std::int64_t;

Bits high_half(Type type, Bits a, Bits b) {
  if (type.bytes < 8) return type.extended(a) * type.extended(b) >> (8 * type.bytes);
  __extension__ const auto high = static_cast<Bits>(static_cast<unsigned __int128>(a) * b >> 64U);
  return type.kind == 's' ? high - (a >> 63U) * b - (b >> 63U) * a : high;
}

Bits product_of_24(const Modifiers& how, Bits a, Bits b) {
  const Type narrow{how.type.kind, 3};
  return narrow.extended(a) * narrow.extended(b) >> how.variant;
}

Signed within_32_bits(Signed value) { return std::clamp<Signed>(value, INT32_MIN, INT32_MAX); }

// dp4a multiplies bytes by bytes, and dp2a halves by the low or the high two bytes.
Bits dot_product(const Modifiers& how, int terms, Bits a, Bits b, Bits sum) {
  const Type first{how.type.kind, 4 / terms};
  const Type second{how.from.kind, 1};
  for (int i = 0; i < terms; ++i)
    sum += first.extended(a >> (8 * first.bytes * i)) * second.extended(b >> (8 * (i + how.variant)));
  return sum;
}

Compute product(Opcode& opcode) {
  const bool adds = opcode.is("mad");
  if (opcode.take("lo"))
    return adds ? lanewise([](Bits a, Bits b, Bits c) { return a * b + c; })
                : lanewise([](Bits a, Bits b) { return a * b; });
  if (opcode.take("hi"))
    return adds ? lanewise([](const Modifiers& how, Bits a, Bits b, Bits c) { return high_half(how.type, a, b) + c; })
                : lanewise([](const Modifiers& how, Bits a, Bits b) { return high_half(how.type, a, b); });
  if (!opcode.take("wide")) return nullptr;
  return for_integer(opcode.type(), [&]<class T>(T) {
    return adds ? lanewise([](T a, T b, Bits c) { return bits_of(a) * bits_of(b) + c; })
                : lanewise([](T a, T b) { return bits_of(a) * bits_of(b); });
  });
}

// The GPU divides by zero without a fault, and gives all ones.
template <class T>
Bits quotient_of(T a, T b) {
  if (b == 0) return ~Bits{0};
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? -bits_of(a) : bits_of(a / b);
}

template <class T>
Bits remainder_of(T a, T b) {
  if (b == 0) return ~Bits{0};
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? 0 : bits_of(a % b);
}

template <class T>
Compute typed_operation(const Opcode& opcode) {
  if (opcode.is("div")) return lanewise([](T a, T b) { return quotient_of(a, b); });
  if (opcode.is("rem")) return lanewise([](T a, T b) { return remainder_of(a, b); });
  if (opcode.is("min")) return lanewise([](T a, T b) { return std::min(a, b); });
  if (opcode.is("max")) return lanewise([](T a, T b) { return std::max(a, b); });
  if (opcode.is("abs")) return lanewise([](T a) { return a > 0 ? bits_of(a) : -bits_of(a); });
  if (!opcode.is("sad")) return nullptr;
  return lanewise([](T a, T b, Bits c) { return c + bits_of(std::max(a, b)) - bits_of(std::min(a, b)); });
}

// These two are our own; see lowering.cpp.
Compute carry_operation(const Opcode& opcode) {
  if (opcode.is("carry")) {
    return lanewise([](const Modifiers& how, Bits a, Bits b, bool carry) {
      const Bits room = how.type.extended(~a);
      return carry ? how.type.extended(b) >= room : how.type.extended(b) > room;
    });
  }
  return lanewise([](const Modifiers& how, Bits a, Bits b, bool borrow) {
    return borrow ? how.type.extended(b) >= how.type.extended(a) : how.type.extended(b) > how.type.extended(a);
  });
}

}  // namespace

Compute integer_operation(Opcode& opcode, Modifiers& modifiers) {
  if (opcode.type().is_real() || opcode.type().is_pair) return nullptr;
  if (opcode.is("add") && opcode.take("sat"))
    return lanewise([](std::int32_t a, std::int32_t b) { return within_32_bits(Signed{a} + b); });
  if (opcode.is("sub") && opcode.take("sat"))
    return lanewise([](std::int32_t a, std::int32_t b) { return within_32_bits(Signed{a} - b); });
  if (opcode.is("add")) return lanewise([](Bits a, Bits b) { return a + b; });
  if (opcode.is("sub")) return lanewise([](Bits a, Bits b) { return a - b; });
  if (opcode.is("neg")) return lanewise([](Bits a) { return -a; });
  if (opcode.is_one_of({"mul", "mad"})) return product(opcode);
  if (opcode.is_one_of({"carry", "borrow"})) return carry_operation(opcode);
  if (opcode.is_one_of({"mul24", "mad24"})) modifiers.variant = 16 * opcode.take_one_of({"lo", "hi"}).value_or(0);
  if (opcode.is("mul24"))
    return lanewise([](const Modifiers& how, Bits a, Bits b) { return product_of_24(how, a, b); });
  if (opcode.is("mad24"))
    return lanewise([](const Modifiers& how, Bits a, Bits b, Bits c) { return product_of_24(how, a, b) + c; });
  if (opcode.is("dp4a"))
    return lanewise([](const Modifiers& how, Bits a, Bits b, Bits c) { return dot_product(how, 4, a, b, c); });
  if (opcode.is("dp2a")) {
    modifiers.variant = 2 * opcode.take_one_of({"lo", "hi"}).value_or(0);
    return lanewise([](const Modifiers& how, Bits a, Bits b, Bits c) { return dot_product(how, 2, a, b, c); });
  }
  return for_integer(opcode.type(), [&]<class T>(T) { return typed_operation<T>(opcode); });
}

}  // namespace phasor::lab::cpu
