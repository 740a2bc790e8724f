#pragma once

#include "sim/core/backend.h"
#include "sim/core/cuda/handles.h"

namespace phasor {

CudaStatus find_cuda_device();

// Uses CUDA's first device, which is every thread's default; CUDA_VISIBLE_DEVICES picks another.
class CudaProcessor final : public Processor {
 public:
  explicit CudaProcessor(int threads);

  [[nodiscard]] Backend backend() const override { return Backend::cuda; }
  [[nodiscard]] std::string name() const override { return properties_.name; }
  [[nodiscard]] std::size_t free_memory() const override;

  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void zero(void* memory, std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void copy_rows(void* to, const void* from, std::size_t bytes, std::size_t rows, std::size_t pitch) override;
  void finish() override;
  int& signal() override;

  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  [[nodiscard]] int architecture() const { return 10 * properties_.major + properties_.minor; }
  [[nodiscard]] int multiprocessors() const { return properties_.multiProcessorCount; }

 private:
  cudaDeviceProp properties_{};
  Stream stream_;
  PinnedInt signal_;
};

inline CudaProcessor& as_cuda(Processor& processor) { return dynamic_cast<CudaProcessor&>(processor); }
inline cudaStream_t stream_of(Processor& processor) { return as_cuda(processor).stream(); }

}  // namespace phasor
