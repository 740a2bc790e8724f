#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "sim/core/thread_pool.h"

namespace phasor {

inline constexpr bool kCudaBuilt = PHASOR_WITH_CUDA != 0;

enum class Backend { automatic, cuda, cpu };

// Where the numbers are computed and kept: the CPU or one GPU. Work is queued in order, by one thread at a time.
class Processor : NonCopyable {
 public:
  explicit Processor(int threads) : threads_(threads) {}
  virtual ~Processor() = default;

  [[nodiscard]] virtual Backend backend() const = 0;
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::size_t free_memory() const = 0;

  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
  virtual void zero(void* memory, std::size_t bytes) = 0;
  // Either side may be host memory. A host source may be reused at once; a host target is ready after finish().
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  // The same for `rows` runs of `bytes`, which are `pitch` bytes apart on both sides.
  virtual void copy_rows(void* to, const void* from, std::size_t bytes, std::size_t rows, std::size_t pitch) = 0;
  virtual void finish() = 0;
  // A number that kernels can write, and that the host can read after finish() without waiting for a copy.
  virtual int& signal() { return signal_; }

  [[nodiscard]] bool is_cuda() const { return backend() == Backend::cuda; }
  ThreadPool& threads() { return threads_; }

 private:
  ThreadPool threads_;
  int signal_ = 0;
};

std::unique_ptr<Processor> make_cpu_processor(int threads);

}  // namespace phasor
