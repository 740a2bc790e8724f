#pragma once

#include "sim/lab/recording.h"

namespace phasor::ui {

// The parts of memory that a recording's warp is using, as its present step leaves them. If `pointed_lane` is a lane,
// only its elements are lit.
void show_memories(const lab::Recording& recording, int pointed_lane);

}  // namespace phasor::ui
