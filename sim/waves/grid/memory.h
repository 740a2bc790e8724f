#pragma once

#include "sim/core/processor.h"
#include "sim/waves/grid/grid.h"
#include "sim/waves/model/scene.h"

namespace phasor::waves {

// The scene's grid. Throws InputError if a run on it would not fit in the memory that is free.
Grid affordable_grid(const Processor& processor, const Scene& scene, std::size_t probe_samples);

// What one step costs, with its reference run, in updates of a plain cell.
double work_per_step(const Scene& scene, const Grid& grid);

bool needs_reference(const Scene& scene);

}  // namespace phasor::waves
