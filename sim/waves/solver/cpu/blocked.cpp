#include <algorithm>
#include <stdexcept>

#include "sim/core/buffer.h"
#include "sim/waves/solver/cpu/halo.h"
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
    old_sites_.resize(sites.state_size);
    halos_.reset(tiles_.back().halo + tiles_.back().halo_size());
    if (workspaces_.size() != workspace_size_ * threads) workspaces_.reset(workspace_size_ * threads);
  }

  [[nodiscard]] int most_steps() const override { return CpuTile::kSteps; }
  void run(const Pass& now) override {
    const Pass pass = with_old_copies(now);
    const auto each_tile = [&](const auto& work) {
      processor_.threads().run(static_cast<int>(tiles_.size()),
                               [&](int tile, int worker) { work(tiles_[tile], worker); });
    };
    if (halos_.size() > 0)
      each_tile(
          [&](const CpuTile& tile, int /*worker*/) { TilePlanes(pass, tile).save_halo(halos_.data() + tile.halo); });
    each_tile([&](const CpuTile& tile, int worker) {
      sweep_tile(pass, tile, halos_.data() + tile.halo, workspaces_.data() + worker * workspace_size_,
                 site_scratch_.data());
    });
  }

  void run_complex(const Pass& /*real*/, const Pass& /*imaginary*/) override {
    throw std::logic_error("the CPU's tiles cannot take a complex field");
  }

 private:
  // The state of the sites and of the absorbing layers is small, so all of it is copied for the tiles to read.
  Pass with_old_copies(Pass pass) {
    const StateView own = pass.in;
    old_memories_.assign(own.x_memory[0], own.y_memory[1] + (own.y_memory[1] - own.y_memory[0]));
    for (const Phase phase : {kFacePhase, kCentrePhase}) {
      pass.in.x_memory[phase] = old_memories_.data() + (own.x_memory[phase] - own.x_memory[0]);
      pass.in.y_memory[phase] = old_memories_.data() + (own.y_memory[phase] - own.x_memory[0]);
    }
    std::copy_n(own.sites, old_sites_.size(), old_sites_.begin());
    pass.in.sites = old_sites_.data();
    return pass;
  }

  Processor& processor_;
  std::vector<CpuTile> tiles_;
  std::size_t workspace_size_ = 0;
  Buffer<float> workspaces_{processor_};
  Buffer<float> site_scratch_{processor_};
  Buffer<float> halos_{processor_};
  std::vector<float> old_memories_;
  std::vector<float> old_sites_;
};

}  // namespace

std::unique_ptr<Stepper> make_cpu_blocked_stepper(Processor& processor) {
  return std::make_unique<CpuBlockedStepper>(processor);
}

}  // namespace phasor::waves
