#pragma once

#include "sim/core/buffer.h"
#include "sim/waves3d/solver/operations.h"

namespace phasor::waves3d {

// Brings a GPU's copy of three parts of a medium up to date, where those cells have changed. They go as runs of equal
// values, which are far fewer.
void upload(Processor& processor, const Grid& grid, const std::vector<float>& values, const CellBox& changed,
            Buffer<float>& copy, Buffer<FillRuns::Run>& spare);

}  // namespace phasor::waves3d
