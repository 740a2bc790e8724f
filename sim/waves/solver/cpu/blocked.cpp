#include <algorithm>

#include "sim/core/buffer.h"
#include "sim/waves/solver/cpu/tile_sweep.h"
#include "sim/waves/solver/stepper.h"

namespace phasor::waves {
namespace {

class CpuBlockedStepper final : public Stepper {
 public:
  explicit CpuBlockedStepper(Processor& processor) : processor_(processor) {}

  void plan(const Pass& pass, const Medium& medium, const SiteTable& sites) override {
    const int threads = processor_.threads().size();
    int scratch_size = 0;
    tiles_ = make_tiles(pass, medium, sites, processor_.threads(), scratch_size);
    for (const CpuTile& tile : tiles_) workspace_size_ = std::max(workspace_size_, sweep_workspace(tile));
    site_scratch_.resize(scratch_size);
    if (workspaces_.size() != workspace_size_ * threads) workspaces_.reset(workspace_size_ * threads);
  }

  [[nodiscard]] int steps_per_pass() const override { return CpuTile::kSteps; }
  [[nodiscard]] bool in_place() const override { return false; }

  void run(const Pass& pass) override {
    processor_.threads().run(static_cast<int>(tiles_.size()), [&](int tile, int worker) {
      sweep_tile(pass, tiles_[tile], workspaces_.data() + worker * workspace_size_, site_scratch_.data());
    });
  }

 private:
  Processor& processor_;
  std::vector<CpuTile> tiles_;
  std::size_t workspace_size_ = 0;
  Buffer<float> workspaces_{processor_};
  Buffer<float> site_scratch_{processor_};
};

}  // namespace

std::unique_ptr<Stepper> make_cpu_blocked_stepper(Processor& processor) {
  return std::make_unique<CpuBlockedStepper>(processor);
}

}  // namespace phasor::waves
