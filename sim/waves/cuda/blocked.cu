#include "sim/core/buffer.h"
#include "sim/core/cuda/cuda_processor.h"
#include "sim/waves/cuda/strip_kernel.cuh"
#include "sim/waves/cuda/tile_kernel.cuh"
#include "sim/waves/stepper.h"

namespace phasor::waves {
namespace {

__global__ void __launch_bounds__(kTileThreads) tile_kernel(const __grid_constant__ Pass pass, const TileWork work) {
  advance_tile(pass, work);
}

class CudaBlockedStepper final : public Stepper {
 public:
  explicit CudaBlockedStepper(CudaProcessor& gpu) : gpu_(gpu) {
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&warps_, strip_kernel<true>, kWarpSize, 0), "sizing a kernel");
    warps_ *= gpu.multiprocessors();
  }

  void plan(const Pass& pass, const Medium& medium, const SiteTable& sites) override {
    const Regions regions = sort_into_regions(pass, medium, sites, warps_, gpu_.threads());
    strips_.assign(regions.strips);
    tiles_.assign(regions.tiles);
    sites_.assign(regions.sites);
    scratch_.resize(regions.scratch_size);
  }

  [[nodiscard]] int steps_per_pass() const override { return kGpuSteps; }
  [[nodiscard]] bool in_place() const override { return false; }

  // The two kernels write different cells, so they run side by side.
  void run(const Pass& pass) override {
    const bool has_strips = strips_.size() > 0;
    if (has_strips) follow(side_.get(), gpu_.stream(), fork_);
    launch(tile_kernel, tiles_.size(), kTileThreads, gpu_.stream(), pass,
           {tiles_.data(), sites_.data(), scratch_.data()});
    if (!has_strips) return;
    launch(pass.steps == kGpuSteps ? strip_kernel<true> : strip_kernel<false>, strips_.size(), kWarpSize, side_.get(),
           pass, strips_.data());
    follow(gpu_.stream(), side_.get(), join_);
  }

 private:
  CudaProcessor& gpu_;
  int warps_ = 0;
  Stream side_ = make_stream();
  Event fork_ = make_event();
  Event join_ = make_event();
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
