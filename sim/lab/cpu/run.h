#pragma once

#include <memory>

#include "sim/core/non_copyable.h"
#include "sim/lab/launch.h"
#include "sim/lab/program.h"
#include "sim/lab/recording.h"

// A launch without a GPU. Every access passes through us, so it needs no other process, and it finds mistakes and
// counts traffic on the way.
namespace phasor::lab {

// A GPU runs blocks side by side, so on the CPU the usual deadline is for a block that gets no further. This is for a
// whole launch.
inline constexpr double kUsualCpuDeadline = 60;

class CpuRun : NonCopyable {
 public:
  // Throws InputError if the kernel cannot be launched. It starts no thread if `threads` is 1.
  CpuRun(const Program& program, const Kernel& kernel, Launch launch, int threads);
  ~CpuRun();

  // Works for about that long. Returns false once it has ended.
  bool advance(double seconds);
  [[nodiscard]] double progress() const;
  // As they are so far.
  [[nodiscard]] std::vector<Array> arguments() const;
  // Once it has ended.
  [[nodiscard]] Outcome outcome() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

// A launch that is refused has that as its failure.
Outcome run_on_cpu(const Program& program, const Kernel& kernel, Launch launch, int threads);

// Runs one block, as if it were the first to start. Throws InputError.
Recording record(const Program& program, const Kernel& kernel, Launch launch, std::int64_t block, int warp);

// A warning for each kernel that the CPU would refuse.
std::vector<Message> cpu_refusals(const Program& program);

}  // namespace phasor::lab
