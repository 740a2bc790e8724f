#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/lab/ptx/module.h"

namespace phasor::lab {

// The name by which the guard knows the array that a kernel's parameter points to, at that offset within it.
inline std::string array_behind(std::string_view parameter, std::size_t offset) {
  return '*' + std::string(parameter) + '+' + std::to_string(offset);
}

// Follows pointers through a function's arithmetic, to find which arrays and variables each register may point into.
// An access can then be checked against just those, which is quick, and a mistake can name its array.
class Origins {
 public:
  // `names` are those of all the arrays and variables that the function can see.
  Origins(const ptx::Function& function, std::set<std::string> names);

  // Empty where they cannot be told, as for a pointer that was read from memory.
  [[nodiscard]] std::set<std::string> of(const std::string& operand) const;

 private:
  // All that a register may hold. Each part only grows, so the search ends.
  struct Value {
    std::set<std::string> names{};
    bool number = false;  // or a pointer from elsewhere
    bool lost = false;    // made from a pointer in some other way than by adding to it

    bool operator==(const Value&) const = default;
    [[nodiscard]] bool is_unset() const { return *this == Value{}; }
    void include(const Value& other);
  };

  [[nodiscard]] Value value_of(std::string_view operand) const;
  [[nodiscard]] Value result_of(const ptx::Statement& instruction) const;
  static Value sum(const Value& a, const Value& b);
  // Of any other arithmetic.
  static Value mixture(const Value& a, const Value& b);

  std::set<std::string> names_;
  std::map<std::string, Value, std::less<>> registers_;
};

}  // namespace phasor::lab
