#pragma once

#include "sim/lab/cpu/opcode.h"

namespace phasor::lab::cpu {

// What an instruction does, from its name alone: all of it but its operands. Nothing if the CPU lacks it.
std::optional<Instruction> select(Opcode& opcode);

// From such as "%tid.x".
std::optional<Special> special_named(std::string_view name);

}  // namespace phasor::lab::cpu
