#include "sim/core/buffer.h"
#include "sim/core/cuda/cuda_processor.h"
#include "sim/waves/solver/gpu_regions.h"
#include "sim/waves/solver/stepper.h"

namespace phasor {
std::span<const EmbeddedFile> wave_fatbins();
}

namespace phasor::waves {
namespace {

class CudaBlockedStepper final : public Stepper {
 public:
  explicit CudaBlockedStepper(CudaProcessor& gpu) : gpu_(gpu) {}

  void plan(const Pass& pass, const Medium& medium, const SiteTable& sites) override {
    const Regions regions = sort_into_regions(pass, medium, sites, CudaProcessor::multiprocessors(), gpu_.threads());
    strips_.assign(regions.strips);
    starts_.assign(regions.warp_starts);
    tiles_.assign(regions.tiles);
    sites_.assign(regions.sites);
    scratch_.resize(regions.scratch_size);
    bulk_scratch_.resize(regions.bulk_scratch_size);
  }

  [[nodiscard]] int steps_per_pass() const override { return kGpuSteps; }
  [[nodiscard]] bool in_place() const override { return false; }

  void run(const Pass& pass) override {
    const int blocks = static_cast<int>(starts_.size()) / kBlockWarps;
    const char* name = pass.steps == kGpuSteps ? "whole_pass_kernel" : "short_pass_kernel";
    gpu_.launch(gpu_.kernel(embedded_bytes(wave_fatbins(), "pass"), name), {blocks + static_cast<int>(tiles_.size())},
                {kBlockThreads}, pass, StripWork{strips_.data(), starts_.data(), blocks},
                TileWork{tiles_.data(), sites_.data(), scratch_.data(), bulk_scratch_.data()});
  }

 private:
  CudaProcessor& gpu_;
  Buffer<int> starts_{gpu_};
  Buffer<Strip> strips_{gpu_};
  Buffer<GpuTile> tiles_{gpu_};
  Buffer<TileSite> sites_{gpu_};
  Buffer<float> scratch_{gpu_};
  Buffer<float> bulk_scratch_{gpu_};
};

}  // namespace

std::unique_ptr<Stepper> make_cuda_blocked_stepper(Processor& processor) {
  return std::make_unique<CudaBlockedStepper>(as_cuda(processor));
}

}  // namespace phasor::waves
