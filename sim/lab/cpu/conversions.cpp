#include <algorithm>

#include "sim/lab/cpu/lanewise.h"
#include "sim/lab/cpu/reals.h"

// From one type to another, and comparisons.
namespace phasor::lab::cpu {
namespace {

// A comparison's variant has a bit for each of these that makes it true.
constexpr unsigned kLess = 1;
constexpr unsigned kEqual = 2;
constexpr unsigned kGreater = 4;
constexpr unsigned kUnordered = 8;

double made_whole(double value, Rounding rounding) {
  if (rounding == Rounding::nearest) return std::nearbyint(value);
  if (rounding == Rounding::to_zero) return std::trunc(value);
  return rounding == Rounding::down ? std::floor(value) : std::ceil(value);
}

Bits largest_of(Type type) { return ~Bits{0} >> (64 - 8 * type.bytes + (type.kind == 's' ? 1 : 0)); }
std::int64_t smallest_of(Type type) { return type.kind == 's' ? static_cast<std::int64_t>(~largest_of(type)) : 0; }

Bits whole_from_whole(const Modifiers& how, Bits bits) {
  bits = how.from.extended(bits);
  const auto value = static_cast<std::int64_t>(bits);
  if (how.from.kind == 's' && value < 0) return std::max(value, smallest_of(how.type));
  return std::min(bits, largest_of(how.type));
}

// It saturates, whatever the modifiers.
Bits whole_from_real(const Modifiers& how, Bits bits) {
  const double value = made_whole(read_real(how, how.from, bits), how.rounding);
  if (std::isnan(value))
    return how.type.bytes == 8 || how.from.bytes == 8 ? how.type.extended(Bits{1} << (8 * how.type.bytes - 1)) : 0;
  if (value <= static_cast<double>(smallest_of(how.type))) return smallest_of(how.type);
  if (value >= static_cast<double>(largest_of(how.type))) return largest_of(how.type);
  return value < 0 ? static_cast<Bits>(static_cast<std::int64_t>(value)) : static_cast<Bits>(value);
}

// Each half of the number is exact in a double.
Bits real_from_whole(const Modifiers& how, Bits bits) {
  bits = how.from.extended(bits);
  const Bits high = bits >> 32U;
  const double upper = how.from.kind == 's' ? static_cast<std::int32_t>(high) : static_cast<double>(high);
  return write_real(how, exact_sum(upper * 0x1p32, static_cast<std::uint32_t>(bits)));
}

Bits real_from_real(const Modifiers& how, Bits bits) {
  const double value = read_real(how, how.from, bits);
  // From these two, a NaN keeps its sign and its leading digits.
  if (std::isnan(value) && !how.saturates && how.from.kind == 'B' && how.type.bytes == 4) return bits << 16U;
  if (std::isnan(value) && !how.saturates && how.from.bytes == 8 && how.type.bytes < 8) {
    const RealFormat format = how.type.format();
    const Bits infinity = to_bits(format, {std::copysign(HUGE_VAL, value)});
    const int digits = std::countr_zero(infinity);
    return infinity | Bits{1} << (digits - 1) | bits << 12U >> (64 - digits);
  }
  return write_real(how, {how.to_whole ? made_whole(value, how.rounding) : value});
}

template <class T>
bool compares(unsigned wanted, T a, T b) {
  const unsigned ordered = (a < b ? kLess : 0) | (a == b ? kEqual : 0) | (a > b ? kGreater : 0);
  return (wanted & (std::is_floating_point_v<T> && ordered == 0 ? kUnordered : ordered)) != 0;
}

template <class T>
Compute comparison_of(T /*zero*/) {
  return lanewise([](const Modifiers& how, T a, T b) { return compares(how.variant, a, b); });
}

}  // namespace

Compute conversion(Opcode& opcode, Modifiers& modifiers) {
  const Type to = modifiers.type;
  const Type from = modifiers.from;
  if (!opcode.is("cvt") || opcode.types.size() != 2 || to.is_pair || from.is_pair) return nullptr;
  take_real_modifiers(opcode, modifiers);
  if (from.is_real() && to.is_real())
    return lanewise([](const Modifiers& how, Bits a) { return real_from_real(how, a); });
  if (from.is_real()) return lanewise([](const Modifiers& how, Bits a) { return whole_from_real(how, a); });
  if (to.is_real()) {
    const bool plain = modifiers.rounding == Rounding::nearest && !modifiers.saturates;
    if (plain && to.bytes == 4 && from.bytes <= 4) {
      return lanewise([](const Modifiers& how, Bits a) {
        return static_cast<float>(static_cast<std::int64_t>(how.from.extended(a)));
      });
    }
    return lanewise([](const Modifiers& how, Bits a) { return real_from_whole(how, a); });
  }
  if (modifiers.saturates) return lanewise([](const Modifiers& how, Bits a) { return whole_from_whole(how, a); });
  return lanewise([](const Modifiers& how, Bits a) { return how.type.extended(how.from.extended(a)); });
}

Compute comparison(Opcode& opcode, Modifiers& modifiers) {
  if (!opcode.is("setp")) return nullptr;
  // Each name's place in this list is the sum of its bits.
  const std::optional<unsigned> wanted = opcode.take_one_of(
      {"", "lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ", "leu", "gtu", "neu", "geu"});
  modifiers.variant = wanted ? *wanted : opcode.take_one_of({"", "lo", "", "ls", "hi", "", "hs"}).value_or(0);
  const Type type = opcode.type();
  if (!type.is_real()) return for_integer(type, [](auto zero) { return comparison_of(zero); });
  modifiers.flushes = opcode.take("ftz");
  if (type.bytes == 4 && !modifiers.flushes) return comparison_of(0.0F);
  return lanewise([](const Modifiers& how, Bits a, Bits b) {
    return compares(how.variant, read_real(how, how.type, a), read_real(how, how.type, b));
  });
}

}  // namespace phasor::lab::cpu
