#pragma once

#include <algorithm>

#include "sim/core/portable.h"
#include "sim/core/processor.h"

namespace phasor {

// Each operation has a line in its module's operations.cu, which defines this.
template <class Operation>
void for_each_on_gpu(Processor& processor, int width, int height, const Operation& operation);

// Calls operation(x, y) once for each place in a rectangle, on whichever processor this is.
template <class Operation>
void for_each(Processor& processor, int width, int height, const Operation& operation) {
  if (width <= 0 || height <= 0) return;
  if constexpr (kCudaBuilt) {
    if (processor.is_cuda()) return for_each_on_gpu(processor, width, height, operation);
  }
  constexpr int kPlacesPerTask = 8192;
  const int rows = ceil_div(kPlacesPerTask, width);
  processor.threads().run(ceil_div(height, rows), [&](int task, int /*worker*/) {
    const Operation local = operation;  // a copy cannot alias what it writes
    for (int y = task * rows; y < std::min(height, (task + 1) * rows); ++y) {
      for (int x = 0; x < width; ++x) local(x, y);
    }
  });
}

}  // namespace phasor
