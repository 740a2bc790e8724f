#pragma once

#include "sim/core/thread_pool.h"
#include "sim/waves3d/solver/yee.h"

namespace phasor::waves3d {

// The same bits as TextbookStep, in loops that the compiler turns into vectors. It also writes to ghosts.
void step_on_cpu(const HalfStep& step, ThreadPool& threads);

}  // namespace phasor::waves3d
