#pragma once

#include "sim/lab/cpu/accesses.h"

// Two accesses race if different threads make them, one writes, and nothing makes either wait for the other. That does
// not depend on which came first here, so a race is found even where the result happens to be right.
namespace phasor::lab::cpu {

// `changed` are the lanes whose store changed what was there.
void watch_for_races(const Turn& turn, const Memory& memory, const Request& request, Mask changed);
void report_uninitialised(Block& block, const Block::EarlyRead& read);

}  // namespace phasor::lab::cpu
