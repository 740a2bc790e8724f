#pragma once

#include "sim/waves3d/solver/cuda/preview.h"
#include "sim/waves3d/solver/cuda/seams.h"

namespace phasor::waves3d {

// The Yee update on a GPU, with one trip through the memory for a step or for a pair of them.
class GpuSweep {
 public:
  // Null where the textbook kernels are as quick. But it is always made if `multiprocessors` is not zero, and then uses
  // only that many.
  static std::unique_ptr<GpuSweep> make(Processor& processor, const Grid& grid, int media, int multiprocessors);
  GpuSweep(Processor& processor, const Tiling& tiling, bool always_pairs);

  // After any change to those.
  void take(const std::array<HalfStep, 2>& halves);
  // `touched` has all of the fields that are read or changed between two steps.
  void plan_pairs(const IndexSet& touched);
  [[nodiscard]] bool can_pair() const { return can_pair_; }

  void step() { pass(1); }
  // Steps only what is touched, and leaves the rest to end_pair().
  void begin_pair() const { preview_.lend(pass_); }
  void end_pair();

 private:
  void pass(int steps);

  Processor& processor_;
  bool always_pairs_;
  bool can_pair_ = false;
  BlockedPass pass_;
  Seams seams_{processor_};
  Preview preview_{processor_};
  Buffer<ByWarp<int>> changes_;
  Buffer<ByWarp<PatchSpan>> no_patches_;  // until pairs are planned
  Buffer<unsigned> progress_;
};

}  // namespace phasor::waves3d
