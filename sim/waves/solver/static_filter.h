#pragma once

#include <cstdint>

#include "sim/waves/solver/solver.h"

namespace phasor::waves {

// An edit that moves a current or a material leaves charges behind, whose field would stay for ever. That field is the
// part of the state that never changes, so this takes the state's mean over a few periods, and subtracts it.
class StaticFilter {
 public:
  explicit StaticFilter(Processor& processor) : processor_(processor) {}

  void start(const Scene& scene, const Grid& grid, std::int64_t step);
  void stop();
  [[nodiscard]] std::int64_t next_stop() const;
  // Returns true if it has changed the state while the edit's own waves may still have been about.
  bool apply(Solver& solver);
  void transfer(Checkpoint& checkpoint) { checkpoint.keep(plan_, mean_); }

 private:
  struct Plan {
    std::int64_t next = 0;
    std::int64_t stride = 0;
    int samples = 0;
    int taken = 0;
    int rounds = 0;  // that are left
  };

  Processor& processor_;
  Plan plan_;
  Buffer<float> mean_{processor_};
};

}  // namespace phasor::waves
