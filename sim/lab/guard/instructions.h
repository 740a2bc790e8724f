#pragma once

#include <optional>

#include "sim/core/errors.h"
#include "sim/lab/guard/report.h"
#include "sim/lab/ptx/module.h"

// What the guard knows of PTX's instructions.
namespace phasor::lab {

// The kernel has something that the guard cannot make safe. The message names it, as in "the instruction tex".
class Unguardable : public InputError {
 public:
  Unguardable(const std::string& what, int at_line) : InputError(what), line(at_line) {}
  explicit Unguardable(const ptx::Statement& statement)
      : Unguardable("the PTX instruction " + statement.opcode, statement.line) {}

  int line;
};

// A load, a store or an atomic.
struct Access {
  CheckSite::Kind kind = CheckSite::Kind::read;
  ptx::Space space = ptx::Space::generic;
  std::size_t bytes = 0;
  std::size_t operand = 0;  // which is the address, [base + offset]
  std::string base{};       // a register, a variable or a number
  std::string offset{};

  // The bits of the spaces that it may reach without a fault.
  [[nodiscard]] unsigned spaces() const;
  // The GPU's addresses in these spaces have 32 bits.
  [[nodiscard]] bool is_narrow() const { return space != ptx::Space::generic && space != ptx::Space::global; }
};

// Nothing for any other instruction. Throws Unguardable for a form of access that is not known.
std::optional<Access> access_of(const ptx::Statement& instruction);
// The operand that says which of a warp's threads take part, as in __shfl_sync.
std::optional<std::string> warp_mask_of(const ptx::Statement& instruction);
// As in a Parameter. Throws Unguardable for a form of `tex` that is not known.
int texture_axes_of(const ptx::Statement& instruction);
// The directive that follows a label which `user` names. Throws Unguardable unless there is just one such label.
const ptx::Statement& labelled(const ptx::Function& function, const std::string& label, const ptx::Statement& user);
// It cannot fault, whatever its operands hold.
bool is_harmless(const ptx::Statement& instruction);

}  // namespace phasor::lab
