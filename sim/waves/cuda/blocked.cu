#include "sim/core/buffer.h"
#include "sim/core/cuda/cuda_processor.h"
#include "sim/waves/cuda/strip_kernel.cuh"
#include "sim/waves/cuda/tile_kernel.cuh"
#include "sim/waves/stepper.h"

namespace phasor::waves {
namespace {

struct StripWork {
  const Strip* strips;
  const int* starts;  // of each warp's run of them
  int blocks;
};

// A block fills a multiprocessor. The first blocks stream strips for the whole pass, and meanwhile the other
// multiprocessors work through the tiles.
template <bool kAllSteps>
__global__ void __launch_bounds__(kBlockThreads)
    pass_kernel(const __grid_constant__ Pass pass, const StripWork plain, const TileWork general) {
  const int block = static_cast<int>(blockIdx.x);
  if (block >= plain.blocks) return advance_tile(pass, general, general.tiles[block - plain.blocks]);
  const int warp = block * kBlockWarps + static_cast<int>(threadIdx.x) / kWarpSize;
  for (int i = plain.starts[warp]; i < plain.starts[warp + 1]; ++i) advance_strip<kAllSteps>(pass, plain.strips[i]);
}

class CudaBlockedStepper final : public Stepper {
 public:
  explicit CudaBlockedStepper(CudaProcessor& gpu) : gpu_(gpu) {}

  void plan(const Pass& pass, const Medium& medium, const SiteTable& sites) override {
    const Regions regions = sort_into_regions(pass, medium, sites, gpu_.multiprocessors(), gpu_.threads());
    strips_.assign(regions.strips);
    starts_.assign(regions.warp_starts);
    tiles_.assign(regions.tiles);
    sites_.assign(regions.sites);
    scratch_.resize(regions.scratch_size);
  }

  [[nodiscard]] int steps_per_pass() const override { return kGpuSteps; }
  [[nodiscard]] bool in_place() const override { return false; }

  void run(const Pass& pass) override {
    const int blocks = static_cast<int>(starts_.size()) / kBlockWarps;
    launch(pass.steps == kGpuSteps ? pass_kernel<true> : pass_kernel<false>, blocks + tiles_.size(), kBlockThreads,
           gpu_.stream(), pass, {strips_.data(), starts_.data(), blocks},
           {tiles_.data(), sites_.data(), scratch_.data()});
  }

 private:
  CudaProcessor& gpu_;
  Buffer<int> starts_{gpu_};
  Buffer<Strip> strips_{gpu_};
  Buffer<GpuTile> tiles_{gpu_};
  Buffer<TileSite> sites_{gpu_};
  Buffer<float> scratch_{gpu_};
};

}  // namespace

std::unique_ptr<Stepper> make_cuda_blocked_stepper(Processor& processor) {
  return std::make_unique<CudaBlockedStepper>(as_cuda(processor));
}

}  // namespace phasor::waves
