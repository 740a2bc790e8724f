#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/core/errors.h"
#include "sim/lab/cpu/instruction.h"

namespace phasor::lab::cpu {

// The kernel has something that the CPU cannot run. The message names it, as in "the PTX instruction mma.sync".
class Unsupported : public InputError {
 public:
  Unsupported(const std::string& what, int at_line) : InputError(what), line(at_line) {}

  int line;
};

// An instruction's name, such as "fma.rn.f32". Each of its words is taken by whatever understands it, and one that is
// left over has the instruction refused. So a form that we do not know cannot be run as another.
class Opcode {
 public:
  explicit Opcode(std::string_view text);

  [[nodiscard]] bool is(std::string_view name) const { return operation == name; }
  [[nodiscard]] bool is_one_of(std::initializer_list<std::string_view> names) const;
  // Zero-based among its types; .b32 if it has no such.
  [[nodiscard]] Type type(std::size_t place = 0) const { return place < types.size() ? types[place] : Type{}; }
  [[nodiscard]] bool is_understood() const { return words_.empty(); }

  bool take(std::string_view word);
  // The place in the list of the first that it has.
  std::optional<unsigned> take_one_of(std::initializer_list<std::string_view> words);
  void take_all(std::initializer_list<std::string_view> words);
  void take_starting(std::string_view start);

  std::string_view operation;
  std::vector<Type> types;

 private:
  std::vector<std::string_view> words_;
};

// Each is null for what is not its own. They note the words that they take in `modifiers`.
Compute integer_operation(Opcode& opcode, Modifiers& modifiers);
Compute bit_operation(Opcode& opcode, Modifiers& modifiers);
Compute real_operation(Opcode& opcode, Modifiers& modifiers);
Compute conversion(Opcode& opcode, Modifiers& modifiers);
Compute comparison(Opcode& opcode, Modifiers& modifiers);

}  // namespace phasor::lab::cpu
