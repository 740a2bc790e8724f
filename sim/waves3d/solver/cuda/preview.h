#pragma once

#include "sim/core/buffer.h"
#include "sim/waves3d/solver/cuda/blocked_pass.h"
#include "sim/waves3d/solver/index_set.h"

namespace phasor::waves3d {

// Sources, surfaces, wires and probes act between any two steps, but on few values. So just those are stepped ahead of
// a pass, and lent to the state. What is then made of them, the pass puts in between its two steps.
class Preview {
 public:
  explicit Preview(Processor& processor) : processor_(processor) {}

  // Tells the pass where its patches are.
  void plan(const IndexSet& touched, BlockedPass& pass);
  void lend(const BlockedPass& pass) const;
  void take_back(const BlockedPass& pass) const;

 private:
  Processor& processor_;
  Buffer<Index> places_{processor_};
  Buffer<float> values_{processor_};
  Buffer<ByWarp<PatchSpan>> spans_{processor_};
  Buffer<Index> patch_places_{processor_};
  Buffer<float> patches_{processor_};
};

}  // namespace phasor::waves3d
