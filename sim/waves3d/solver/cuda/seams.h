#pragma once

#include "sim/core/buffer.h"
#include "sim/waves3d/solver/cuda/blocked_pass.h"
#include "sim/waves3d/solver/cuda/moves.h"

namespace phasor::waves3d {

// A pass works in place, but a chunk or a band needs the old values of two planes or rows of those beside it. These
// keep them.
class Seams {
 public:
  explicit Seams(Processor& processor) : processor_(processor) {}

  // Lays them out for the pass's tiling and arrays, and tells it where to read each plane.
  void lay_out(BlockedPass& pass);
  void before_pass() const { move(0, starts_.back(), MoveRuns::Way::out); }
  // Until the last band has run, the rows that later bands read stay old.
  void after_band(int band) const;

 private:
  // Returns their place in the store.
  Index add(MoveRuns::Runs runs);
  void move(std::size_t first, std::size_t end, MoveRuns::Way way) const;

  Processor& processor_;
  float* state_ = nullptr;
  std::vector<MoveRuns::Runs> runs_;  // of the planes, and then of each band's rows
  std::vector<std::size_t> starts_;   // of each band's
  Buffer<MoveRuns::Runs> list_{processor_};
  Buffer<float> store_{processor_};
  Buffer<PlaneSet> planes_{processor_};
};

}  // namespace phasor::waves3d
