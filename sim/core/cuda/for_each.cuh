#pragma once

#include "sim/core/for_each.h"

// A module lists its operations in an operations.cu, which is compiled twice: by nvcc into a fatbin of kernels, and by
// the C++ compiler into the calls that launch them. So an operation that is left out does not link.
#ifdef __CUDACC__
#define PHASOR_FOR_EACH(fatbins, name, Operation)                                                       \
  extern "C" __global__ void name(int width, int height, const __grid_constant__ Operation operation) { \
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);                              \
    const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);                              \
    if (x < width && y < height) operation(x, y);                                                       \
  }
#else
#include "sim/core/cuda/cuda_processor.h"
#define PHASOR_FOR_EACH(fatbins, name, Operation)                                                       \
  std::span<const EmbeddedFile> fatbins();                                                              \
  template <>                                                                                           \
  void for_each_on_gpu(Processor& processor, int width, int height, const Operation& operation) {       \
    CudaProcessor& gpu = as_cuda(processor);                                                            \
    const LaunchSize block{128, height > 1 ? 2 : 1};                                                    \
    gpu.launch(gpu.kernel(embedded_bytes(fatbins(), "operations"), #name),                              \
               {ceil_div(width, block.x), ceil_div(height, block.y)}, block, width, height, operation); \
  }
#endif
