#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/lab/ptx/space.h"
#include "sim/lab/rounding.h"

// PTX, the assembly language that NVRTC compiles a kernel to, taken apart to be rewritten or run.
namespace phasor::lab::ptx {

// "shared" and so on, as PTX spells it.
std::string_view name_of(Space space);
// From a word such as "shared". Any other is generic.
Space space_named(std::string_view word);
// From a word such as "f32". Zero if it is no type.
std::size_t bytes_of_type(std::string_view word);
// The names, registers and numbers in some PTX, and the words of its directives without their dots.
std::vector<std::string_view> words_in(std::string_view text);

std::uint64_t number_in(std::string_view word);
// Of such as "-1" or "0f3F800000". A real is made one of that format, if there is one.
std::uint64_t literal_bits(std::string_view text, std::optional<RealFormat> format = {});
inline std::size_t aligned(std::size_t place, std::size_t alignment) {
  return (place + alignment - 1) / alignment * alignment;
}

struct Statement {
  enum class Kind { open_scope, close_scope, label, directive, instruction };

  Kind kind = Kind::directive;
  std::string text{};       // all of it, with its semicolon
  int line = 0;             // in the user's source; zero if that is not known
  std::string predicate{};  // "%p1" or "!%p1"
  std::string opcode{};     // "ld.global.f32", or a directive such as ".reg"
  std::vector<std::string> operands{};
  bool in_library = false;  // it comes from CUB or another of the toolkit's

  // "ld".
  [[nodiscard]] std::string_view operation() const { return std::string_view(opcode).substr(0, opcode.find('.', 1)); }
  [[nodiscard]] bool has_modifier(std::string_view word) const;
};

struct Variable {
  std::string name;
  Space space = Space::generic;
  std::size_t bytes = 0;
  std::size_t alignment = 1;
  bool is_dynamic = false;  // shared memory whose size the launch gives
  std::string text{};       // its declaration, without a semicolon

  // As many as its declaration gives. `address_of` is told whether a generic address is wanted.
  [[nodiscard]] std::string first_bytes(const std::function<std::uint64_t(std::string_view, bool)>& address_of) const;
};

struct Function {
  std::string name;
  bool is_kernel = false;
  bool is_defined = false;  // or else the driver has it, as it has vprintf
  std::vector<Variable> results{};
  std::vector<Variable> parameters{};
  std::string attributes{};  // such as ".maxntid 64, 1, 1"
  std::vector<Statement> body{};

  // "(results) name(parameters) attributes".
  [[nodiscard]] std::string signature() const;
};

struct Module {
  std::string header;  // the version and the target
  std::vector<Variable> variables;
  std::vector<Function> functions;

  // Null if there is none.
  [[nodiscard]] const Function* find_function(std::string_view name) const;
  // All that is mentioned in these functions or variables, or in what they mention.
  [[nodiscard]] std::set<std::string> reachable_from(const std::vector<std::string>& names) const;
  // Drops the functions and variables that these do not need.
  void keep_only(const std::vector<std::string>& names);
  // Declares each function's shared variables for the whole module.
  void hoist_shared_variables();
  // Adds the other's variables, and those of its functions that this lacks.
  void link(const Module& other);
  [[nodiscard]] std::string text() const;
};

}  // namespace phasor::lab::ptx
