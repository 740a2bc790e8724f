#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "sim/lab/guard/instructions.h"

namespace phasor::lab {

// Writes the PTX of one guarded function. A check leaves its verdict in %guard_ok, and what it would report in
// %guard_value. %guard_list is the thread's list of regions.
class CheckWriter {
 public:
  // For a function of runtime.cu.
  struct Argument {
    int bits = 64;
    std::string value;
  };

  explicit CheckWriter(std::vector<CheckSite>& sites) : sites_(sites) {}

  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }
  Argument add_site(CheckSite site);
  void call(std::string_view function, const std::vector<Argument>& arguments);
  void stop_unless_ok(CheckSite site);
  void stop(CheckSite site);

  // Each of these three uses the address that this works out. `variable` is the access's base, if that is one.
  void find_address(const Access& access, const Target* variable);
  // These two return the instruction, rewritten to use the very address that was checked.
  std::string check_against(const std::vector<Target>& targets, const Access& access, ptx::Statement instruction);
  std::string check_against_list(const Access& access, ptx::Statement instruction);
  void note_write(const Access& access);

  // Declares the registers. It comes before the function's first instruction.
  void declare_registers();
  // Puts these regions on the list, in a local array called guard_regions.
  void add_regions(const std::vector<Target>& targets, bool with_heap);
  // Where the checks that fail go. It comes after the function's last instruction.
  void add_stop();

  // All that has been written since the last call.
  std::string take_text() { return std::exchange(text_, {}); }

 private:
  void find_start(const Target& target, ptx::Space space);

  std::vector<CheckSite>& sites_;
  std::string text_;
  bool stops_ = false;
};

// From its parts, which may have been changed.
std::string text_of(const ptx::Statement& instruction);

}  // namespace phasor::lab
