#pragma once

#include <optional>

#include "sim/lab/cpu/code.h"

namespace phasor::lab::cpu {

// A routine with its instructions in the PTX's order, and a register for each of the PTX's. Branches and tables give
// places in this list.
struct Draft {
  Routine routine;
  std::vector<Instruction> instructions;
  std::vector<std::vector<int>> tables;
};

// Adds the function's calls and regions to `code`. Throws Unsupported.
Draft decode_function(const ptx::Function& function, const ptx::Module& module, Code& code);

// Of one of the module's variables or functions.
std::optional<Bits> address_of_symbol(const ptx::Module& module, const Code& code, std::string_view symbol);

}  // namespace phasor::lab::cpu
