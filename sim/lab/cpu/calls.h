#pragma once

#include "sim/lab/cpu/block.h"

namespace phasor::lab::cpu {

// Makes ready these lanes' frame at that depth.
void enter_routine(const Code& code, Warp& warp, int routine, int depth, Mask lanes);

// These two hand the lanes back to the warp. `place` is that of the call.
void call_routine(const Turn& turn, int place);
void leave_routine(const Turn& turn);

}  // namespace phasor::lab::cpu
