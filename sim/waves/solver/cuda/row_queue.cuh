#pragma once

#include <cuda_pipeline_primitives.h>

#include "sim/waves/solver/cuda/pack.cuh"
#include "sim/waves/solver/gpu_regions.h"

namespace phasor::waves {

#if __CUDA_ARCH__ >= 800
inline constexpr int kQueueBytes = kMostSharedBytes / kBlockWarps;
#else
inline constexpr int kQueueBytes = kLeastSharedBytes / kBlockWarps;
#endif

// The rows that a warp has asked memory for. There are no registers for them, so they arrive in shared memory. Each
// lane has kColumns cells of each of a row's planes, and sees only its own.
template <int kColumns, int kRowPlanes>
class RowQueue {
 public:
  using Cells = Pack<kColumns>;
  static constexpr int kRowFloats = kRowPlanes * kWarpSize * kColumns;
  static constexpr int kRows = std::min<int>(4, kQueueBytes / (kRowFloats * sizeof(float)));
  static_assert(kRows > 0);

  __device__ __forceinline__ explicit RowQueue(std::byte* shared)
      : own_(reinterpret_cast<float*>(shared + threadIdx.x / kWarpSize * kQueueBytes) +
             threadIdx.x % kWarpSize * kColumns) {}

  template <int kCount = kColumns>
  __device__ __forceinline__ void ask(int plane, const float* from) const {
    __pipeline_memcpy_async(place(plane), from, kCount * sizeof(float));
  }
  // After all of a row's planes are asked for. It takes the place of the row that was read last.
  __device__ __forceinline__ void end_row() {
    __pipeline_commit();
    offset_ = offset_ == (kRows - 1) * kRowFloats ? 0 : offset_ + kRowFloats;
  }
  __device__ __forceinline__ void wait_for_oldest() const { __pipeline_wait_prior(kRows - 1); }
  [[nodiscard]] __device__ __forceinline__ Cells read(int plane) const { return Cells::load(place(plane)); }

 private:
  [[nodiscard]] __device__ __forceinline__ float* place(int plane) const {
    return own_ + offset_ + plane * kWarpSize * kColumns;
  }

  float* own_;
  int offset_ = 0;
};

}  // namespace phasor::waves
