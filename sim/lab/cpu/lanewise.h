#pragma once

#include <bit>
#include <cmath>
#include <type_traits>
#include <utility>

#include "sim/lab/cpu/opcode.h"

// Makes an instruction of a formula for one lane.
namespace phasor::lab::cpu {

template <class T>
T value_of(Bits bits) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(bits);
  else if constexpr (std::is_same_v<T, bool>)
    return (bits & 1U) != 0;
  else
    return static_cast<T>(bits);
}

// The GPU's arithmetic on floats has just one NaN.
template <class T>
Bits bits_of(T value) {
  if constexpr (std::is_same_v<T, float>)
    return std::isnan(value) ? 0x7fffffff : std::bit_cast<std::uint32_t>(value);
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<Bits>(value);
  else
    return static_cast<Bits>(value);
}

template <class Formula, class... Inputs, std::size_t... kPlaces>
void apply_formula(const Instruction& instruction, Lanes* registers, Mask lanes,
                   std::index_sequence<kPlaces...> /*places*/) {
  Bits* const result = registers[instruction.registers[0]].data();
  const std::array inputs{registers[instruction.registers[kPlaces + 1]].data()...};
  if constexpr (std::is_invocable_v<Formula, Inputs...>) {
    for_lanes_quickly(lanes,
                      [&](int lane) { result[lane] = bits_of(Formula()(value_of<Inputs>(inputs[kPlaces][lane])...)); });
  } else {
    const Modifiers modifiers = instruction.modifiers;
    for_lanes(lanes, [&](int lane) {
      result[lane] = bits_of(Formula()(modifiers, value_of<Inputs>(inputs[kPlaces][lane])...));
    });
  }
}

template <class Formula, class... Inputs>
void run_formula(const Instruction& instruction, Lanes* registers, Mask lanes) {
  apply_formula<Formula, Inputs...>(instruction, registers, lanes, std::index_sequence_for<Inputs...>());
}

template <class Formula, class Result, class... Inputs>
Compute compute_of(Result (Formula::* /*call*/)(Inputs...) const) {
  return run_formula<Formula, Inputs...>;
}

template <class Formula, class Result, class... Inputs>
Compute compute_of(Result (Formula::* /*call*/)(const Modifiers&, Inputs...) const) {
  return run_formula<Formula, Inputs...>;
}

// The lambda's parameters say how to read its operands. It may take the Modifiers before them.
template <class Formula>
Compute lanewise(Formula /*formula*/) {
  return compute_of(&Formula::operator());
}

// Calls `choose` with a zero of that type.
template <class Choose>
Compute for_integer(Type type, const Choose& choose) {
  const bool has_sign = type.kind == 's';
  if (type.bytes == 2) return has_sign ? choose(std::int16_t{}) : choose(std::uint16_t{});
  if (type.bytes == 4) return has_sign ? choose(std::int32_t{}) : choose(std::uint32_t{});
  return has_sign ? choose(std::int64_t{}) : choose(std::uint64_t{});
}

}  // namespace phasor::lab::cpu
