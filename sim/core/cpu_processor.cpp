#include <fmt/format.h>
#include <hwy/targets.h>

#include <cstring>
#include <new>

#include "sim/core/platform/system.h"
#include "sim/core/processor.h"

namespace phasor {
namespace {

constexpr std::align_val_t kCacheLine{64};

// The widest vector instructions that this CPU has and this build uses.
std::string cpu_vector_name() {
  const std::string name = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
  return name == "AVX3" ? "AVX-512" : name;
}

class CpuProcessor final : public Processor {
 public:
  explicit CpuProcessor(int threads) : Processor(threads), thread_count_(threads) {}

  [[nodiscard]] Backend backend() const override { return Backend::cpu; }
  [[nodiscard]] std::string name() const override {
    return fmt::format("{}, {} thread{}, {}", cpu_name(), thread_count_, thread_count_ == 1 ? "" : "s",
                       cpu_vector_name());
  }
  [[nodiscard]] std::size_t free_memory() const override { return free_host_memory(); }

  void* allocate(std::size_t bytes) override {
    void* memory = ::operator new(bytes, kCacheLine);
    prefer_large_pages(memory, bytes);
    return memory;
  }
  void release(void* memory) noexcept override { ::operator delete(memory, kCacheLine); }
  void zero(void* memory, std::size_t bytes) override { std::memset(memory, 0, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
  void copy_rows(void* to, const void* from, std::size_t bytes, std::size_t rows, std::size_t pitch) override {
    for (std::size_t at = 0; at < rows * pitch; at += pitch)
      copy(static_cast<char*>(to) + at, static_cast<const char*>(from) + at, bytes);
  }
  void finish() override {}

 private:
  int thread_count_;
};

}  // namespace

std::unique_ptr<Processor> make_cpu_processor(int threads) { return std::make_unique<CpuProcessor>(threads); }

}  // namespace phasor
