#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sim/lab/array.h"

namespace phasor::lab {

// Something that the user gives a value: a parameter of the kernel, a variable of its source, or a member of either.
struct Parameter {
  enum class Passing { value, pointer, texture };

  std::string name{};       // such as "line.slope"
  std::string type{};       // as in C++
  std::string base_type{};  // without const and *
  Element element{};
  Passing passing = Passing::value;
  bool usable = true;  // the lab can make a value for it
  bool read_only = false;
  std::vector<std::size_t> shape{};  // of an array that is passed as a value, or of the rows that a pointer points to
  int texture_axes = 0;              // none for tex1Dfetch

  int slot = -1;           // which of the kernel's own parameters holds it,
  std::string variable{};  // or else the symbol of the variable that does
  std::size_t offset = 0;  // within that
  std::string declared{};  // a variable's first bytes, if the source gives them

  [[nodiscard]] bool is_array() const { return passing != Passing::value || !shape.empty(); }
  [[nodiscard]] bool is_pointer() const { return passing == Passing::pointer; }
  [[nodiscard]] bool is_variable() const { return slot < 0; }

  void transfer(auto& archive) {
    archive(name, type, base_type, element, passing, usable, read_only, shape, texture_axes, slot, variable, offset,
            declared);
  }
};

// A parameter as the kernel declares it.
struct Slot {
  std::string name;
  std::string type;
  std::size_t bytes = 0;

  void transfer(auto& archive) { archive(name, type, bytes); }
};

// An option such as "--grid", or a parameter's name, with its value as a user would type it.
struct NamedText {
  std::string name;
  std::string text;
  bool is_guess = false;  // as an array's size may be

  void transfer(auto& archive) { archive(name, text, is_guess); }
};

struct Kernel {
  std::string name{};
  std::string symbol{};
  std::vector<Slot> slots{};
  std::vector<Parameter> parameters{};
  int axes = 1;  // of the block and the grid, that it looks at
  bool has_dynamic_shared = false;
  bool waits_for_grid = false;  // so all its blocks must run at once
  int host_order = 0;           // 1 if the source's host code launches it first, and so on; 0 if that never does
  std::vector<NamedText> host_launch{};  // all that is constant in that launch

  // "scale(const float* in, float factor)".
  [[nodiscard]] std::string signature() const;
  void transfer(auto& archive) {
    archive(name, symbol, slots, parameters, axes, has_dynamic_shared, waits_for_grid, host_order, host_launch);
  }
};

// Gives the address of an argument's array, or the handle of its texture.
using AddressOf = std::function<std::uint64_t(std::size_t argument)>;

// The bytes that stand in a slot or a variable for one argument.
std::string passed_bytes(const Kernel& kernel, std::span<const Array> arguments, std::size_t argument,
                         const AddressOf& address_of);
// The bytes of each slot.
std::vector<std::string> fill_slots(const Kernel& kernel, std::span<const Array> arguments,
                                    const AddressOf& address_of);

}  // namespace phasor::lab
