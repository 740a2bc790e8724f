#pragma once

#include <set>

#include "sim/lab/cpu/code.h"

namespace phasor::lab::cpu {

// PTX takes a new register for nearly every value, and a block's would not fit the CPU's cache. Values that live
// within one stretch of instructions share theirs instead. `starts` are where the stretches begin.
void share_registers(Routine& routine, std::span<Instruction> instructions, const std::set<int>& starts);

}  // namespace phasor::lab::cpu
