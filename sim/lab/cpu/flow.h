#pragma once

#include "sim/lab/cpu/decoder.h"

namespace phasor::lab::cpu {

// A warp always runs those of its lanes that are furthest behind. This orders a routine so that they then join again
// where a GPU's do: every branch goes forward, but for one `repeat` at the end of each loop.
void add_routine(Draft draft, std::span<const int> return_lines, Code& code);

}  // namespace phasor::lab::cpu
