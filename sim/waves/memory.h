#pragma once

#include "sim/core/processor.h"
#include "sim/waves/grid.h"

namespace phasor::waves {

// The scene's grid. Throws InputError if a run on it would not fit in the memory that is free.
Grid affordable_grid(const Processor& processor, const Scene& scene, std::size_t probe_samples);

bool needs_reference(const Scene& scene);

}  // namespace phasor::waves
