#include <algorithm>

#include "sim/lab/cpu/lanewise.h"

// Moves, logic, shifts and fields of bits.
namespace phasor::lab::cpu {
namespace {

using Word = std::uint32_t;

Bits ones(unsigned count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }
unsigned width_of(const Modifiers& how) { return 8 * how.type.bytes; }
Bits joined(Word low, Word high) { return Bits{high} << 32U | low; }

Bits shifted_right(Type type, Bits value, Word count) {
  value = type.extended(value);
  if (type.kind == 's') return static_cast<std::int64_t>(value) >> std::min(count, 63U);
  return count > 63 ? 0 : value >> count;
}

Bits extracted(const Modifiers& how, Bits value, std::uint8_t place, std::uint8_t length) {
  if (length == 0) return 0;
  const Bits field = shifted_right(how.type, value, place) & ones(length);
  const bool negative = how.type.kind == 's' && (shifted_right(how.type, value, place + length - 1) & 1U) != 0;
  return negative ? field | ~ones(length) : field;
}

Bits inserted(Bits field, Bits value, std::uint8_t place, std::uint8_t length) {
  return place > 63 ? value : (value & ~(ones(length) << place)) | (field & ones(length)) << place;
}

Bits reversed(const Modifiers& how, Bits value) {
  Bits result = 0;
  for (unsigned bit = 0; bit < width_of(how); ++bit) result = 2 * result + (value >> bit & 1U);
  return result;
}

// The highest bit that is not a copy of the sign.
Bits highest_bit(const Modifiers& how, Bits value) {
  value = how.type.extended(value);
  if (how.type.kind == 's' && value >> 63U != 0) value = ~value;
  const auto used = static_cast<unsigned>(std::bit_width(value));
  if (used == 0) return ~Bits{0};
  return how.variant != 0 ? width_of(how) - used : used - 1;
}

Bits permuted(Word a, Word b, Word choices) {
  Bits result = 0;
  for (unsigned place = 0; place < 4; ++place, choices >>= 4U) {
    const Bits byte = joined(a, b) >> (8 * (choices & 7U)) & 0xffU;
    result |= ((choices & 8U) != 0 ? (byte >> 7U) * 0xff : byte) << (8 * place);
  }
  return result;
}

Bits looked_up(Bits a, Bits b, Bits c, Word table) {
  Bits result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if ((table >> row & 1U) != 0)
      result |= ((row & 4U) != 0 ? a : ~a) & ((row & 2U) != 0 ? b : ~b) & ((row & 1U) != 0 ? c : ~c);
  }
  return result;
}

// The place of the nth set bit, counting up or down from `base`.
Bits nth_bit(Word bits, Word base, std::int32_t n) {
  if (n == 0) return base < 32 && (bits >> base & 1U) != 0 ? base : ~Bits{0};
  const int step = n > 0 ? 1 : -1;
  for (Word place = base; place < 32; place += step) {
    if ((bits >> place & 1U) != 0) n -= step;
    if (n == 0) return place;
  }
  return ~Bits{0};
}

// With .clamp, or with .wrap.
Word limited(const Modifiers& how, Word count) { return how.variant != 0 ? std::min(count, 32U) : count % 32; }

Compute limited_operation(Opcode& opcode, Modifiers& modifiers) {
  modifiers.variant = opcode.take_one_of({"wrap", "clamp"}).value_or(0);
  if (opcode.is("bmsk"))
    return lanewise([](const Modifiers& how, Word a, Word b) { return ones(limited(how, b)) << limited(how, a); });
  if (opcode.is("szext"))
    return lanewise([](const Modifiers& how, Bits a, Word b) { return extracted(how, a, 0, limited(how, b)); });
  if (opcode.take_one_of({"r", "l"}) == 0U)
    return lanewise([](const Modifiers& how, Word a, Word b, Word c) { return joined(a, b) >> limited(how, c); });
  return lanewise([](const Modifiers& how, Word a, Word b, Word c) { return joined(a, b) << limited(how, c) >> 32U; });
}

Compute field_operation(Opcode& opcode, Modifiers& modifiers) {
  if (opcode.is("popc"))
    return lanewise([](const Modifiers& how, Bits a) { return std::popcount(how.type.extended(a)); });
  if (opcode.is("clz"))
    return lanewise([](const Modifiers& how, Bits a) { return width_of(how) - std::bit_width(how.type.extended(a)); });
  if (opcode.is("brev")) return lanewise([](const Modifiers& how, Bits a) { return reversed(how, a); });
  if (opcode.is("bfe"))
    return lanewise([](const Modifiers& how, Bits a, Word b, Word c) { return extracted(how, a, b, c); });
  if (opcode.is("bfi")) return lanewise([](Bits a, Bits b, Word c, Word d) { return inserted(a, b, c, d); });
  if (opcode.is("prmt")) return lanewise([](Word a, Word b, Word c) { return permuted(a, b, c); });
  if (opcode.is("lop3")) return lanewise([](Bits a, Bits b, Bits c, Word d) { return looked_up(a, b, c, d); });
  if (opcode.is("fns")) return lanewise([](Word a, Word b, std::int32_t c) { return nth_bit(a, b, c); });
  if (opcode.is_one_of({"shf", "bmsk", "szext"})) return limited_operation(opcode, modifiers);
  if (!opcode.is("bfind")) return nullptr;
  modifiers.variant = opcode.take("shiftamt") ? 1 : 0;
  return lanewise([](const Modifiers& how, Bits a) { return highest_bit(how, a); });
}

}  // namespace

Compute bit_operation(Opcode& opcode, Modifiers& modifiers) {
  if (opcode.is("mov")) return lanewise([](Bits a) { return a; });
  if (opcode.is("selp")) return lanewise([](Bits a, Bits b, bool first) { return first ? a : b; });
  if (opcode.is("and")) return lanewise([](Bits a, Bits b) { return a & b; });
  if (opcode.is("or")) return lanewise([](Bits a, Bits b) { return a | b; });
  if (opcode.is("xor")) return lanewise([](Bits a, Bits b) { return a ^ b; });
  if (opcode.is("not")) return lanewise([](Bits a) { return ~a; });
  if (opcode.is("cnot")) return lanewise([](const Modifiers& how, Bits a) { return how.type.extended(a) == 0; });
  if (opcode.is("shl")) return lanewise([](Bits a, Word b) { return b > 63 ? 0 : a << b; });
  if (opcode.is("shr"))
    return lanewise([](const Modifiers& how, Bits a, Word b) { return shifted_right(how.type, a, b); });
  return field_operation(opcode, modifiers);
}

}  // namespace phasor::lab::cpu
