#pragma once

#include "sim/core/cuda/cuda_processor.h"
#include "sim/core/for_each.h"

namespace phasor {

template <class Operation>
__global__ void for_each_kernel(int width, int height, const __grid_constant__ Operation operation) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x < width && y < height) operation(x, y);
}

template <class Operation>
void for_each_on_gpu(Processor& processor, int width, int height, const Operation& operation) {
  constexpr int kColumns = 128;
  const int rows = height > 1 ? 2 : 1;
  launch(for_each_kernel<Operation>, dim3(ceil_div(width, kColumns), ceil_div(height, rows)), dim3(kColumns, rows),
         stream_of(processor), width, height, operation);
}

}  // namespace phasor
