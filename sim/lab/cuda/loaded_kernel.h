#pragma once

#include "sim/core/cuda/driver.h"
#include "sim/lab/cuda/arena.h"
#include "sim/lab/guard/guard.h"
#include "sim/lab/runner.h"

namespace phasor::lab {

// A user's kernel on the GPU, guarded for the arrays of one launch. There is no other way to a handle for one.
class LoadedKernel {
 public:
  // Throws if it cannot be guarded, or the launch's blocks are too large for it.
  LoadedKernel(const Task& task, const Launch& launch, const Arena& arena);

  [[nodiscard]] bool suits(const Task& task, const Launch& launch, const Arena& arena) const;
  // It has the registers, the shared memory and the occupancy, as they would be without the guard.
  [[nodiscard]] const Outcome& unguarded() const { return unguarded_; }
  [[nodiscard]] bool prints() const { return guarded_.ptx.find("vprintf") != std::string::npos; }

  [[nodiscard]] CUfunction handle() const { return kernel_; }
  [[nodiscard]] const std::vector<CheckSite>& sites() const { return guarded_.sites; }
  // These two are in the GPU's memory.
  [[nodiscard]] const void* report() const { return report_; }
  [[nodiscard]] void* variable(const char* name) const;

 private:
  void measure_unguarded();
  void load_guarded();

  Task task_;
  GuardSettings settings_;
  int threads_;  // in a block
  GuardedKernel guarded_;
  Outcome unguarded_;
  Library library_;
  CUfunction kernel_ = nullptr;
  void* report_ = nullptr;
};

}  // namespace phasor::lab
