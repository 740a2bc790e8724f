#pragma once

#include <vector>

#include "sim/lab/ptx/module.h"

namespace phasor::lab::cpu {

// The same work in plainer instructions: none has a pair of halves, a carry, a negated operand or a vector to pack.
std::vector<ptx::Statement> lowered(const ptx::Statement& instruction);

// The parts of "{a, b}", "(a, b)", "[a, b]" or "a|b". Any other operand is its only part.
std::vector<std::string> parts_of(std::string_view operand);

}  // namespace phasor::lab::cpu
