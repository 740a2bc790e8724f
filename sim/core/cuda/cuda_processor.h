#pragma once

#include <array>
#include <map>

#include "sim/core/backend.h"
#include "sim/core/cuda/driver.h"
#include "sim/core/embedded.h"

namespace phasor {

CudaStatus find_cuda_device();

// Of blocks in a launch, or of threads in a block.
struct LaunchSize {
  int x = 1;
  int y = 1;
};

class CudaProcessor final : public Processor {
 public:
  explicit CudaProcessor(int threads) : Processor(threads) {}

  [[nodiscard]] Backend backend() const override { return Backend::cuda; }
  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::size_t free_memory() const override;
  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void zero(void* memory, std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void copy_rows(void* to, const void* from, std::size_t bytes, std::size_t rows, std::size_t pitch) override;
  void finish() override;
  int& signal() override;

  // An `extern "C"` kernel, from a fatbin that the build has made of a .cu file.
  CUfunction kernel(std::string_view fatbin, const char* name);
  // The arguments must have just the types of the kernel's parameters.
  template <class... Arguments>
  void launch(CUfunction function, LaunchSize grid, LaunchSize block, Arguments... arguments) {
    std::array<void*, sizeof...(Arguments)> pointers{static_cast<void*>(&arguments)...};
    check(PHASOR_CUDA(cuLaunchKernel, function, grid.x, grid.y, 1, block.x, block.y, 1, 0, stream(), pointers.data(),
                      nullptr),
          "launching a kernel");
  }

  // All the blocks run at once, so they may wait for each other.
  template <class... Arguments>
  void launch_together(CUfunction function, int blocks, int threads, int shared_bytes, Arguments... arguments) {
    std::array<void*, sizeof...(Arguments)> pointers{static_cast<void*>(&arguments)...};
    check(PHASOR_CUDA(cuLaunchCooperativeKernel, function, blocks, 1, 1, threads, 1, 1, shared_bytes, stream(),
                      pointers.data()),
          "launching a kernel");
  }
  // That one multiprocessor holds.
  static int blocks_at_once(CUfunction function, int threads, int shared_bytes = 0);
  // Returns the bytes that each of its blocks may then ask for.
  static int allow_most_shared_memory(CUfunction function);

  [[nodiscard]] CUstream stream() const { return stream_.get(); }
  // Such as 90.
  static int architecture();
  static int multiprocessors() { return device_attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT); }

 private:
  std::map<const char*, Library> libraries_;  // by their fatbins
  std::map<std::string, CUfunction, std::less<>> kernels_;
  Stream stream_ = make_stream();
  std::unique_ptr<int, ReleaseHandle> signal_;  // host memory that kernels can write to
};

inline CudaProcessor& as_cuda(Processor& processor) { return dynamic_cast<CudaProcessor&>(processor); }

}  // namespace phasor
