#include "sim/core/buffer.h"
#include "sim/core/cuda/cuda_processor.h"
#include "sim/core/stopwatch.h"
#include "sim/waves/solver/gpu_plan.h"
#include "sim/waves/solver/stepper.h"

namespace phasor {
std::span<const EmbeddedFile> wave_fatbins();
}

namespace phasor::waves {
namespace {

// The costs are estimates, and were made on one kind of GPU. So a run that goes on for long tries each of these for a
// launch, and keeps the quickest. They all give the same bits.
constexpr auto kBalances = std::to_array<Balance>(
    {{1, 1}, {1, 1.1}, {1.08, 1}, {1.08, 1.1}, {0.92, 1.05}, {1.2, 1.05}, {1.04, 1.2}, {1.45, 1.1}, {0.75, 1.1}});
constexpr double kLeastWorkToTime = 5e5;

Pass with_state_exchanged(Pass pass) {
  std::swap(pass.in, pass.out);
  return pass;
}

class CudaBlockedStepper final : public Stepper {
 public:
  explicit CudaBlockedStepper(CudaProcessor& gpu)
      : gpu_(gpu),
        kernel_(gpu.kernel(embedded_bytes(wave_fatbins(), "pass"), "pass_kernel")),
        most_shared_bytes_(CudaProcessor::allow_most_shared_memory(kernel_)) {}

  void plan(const Pass& pass, const Medium& medium, const SiteTable& sites) override {
    regions_ = sort_into_regions(pass, medium, sites, CudaProcessor::multiprocessors(), gpu_.threads());
    grid_ = &medium.grid();
    // A GPU that also draws the desktop stops a long launch.
    constexpr double kMostWork = 2e7;
    most_passes_ = static_cast<int>(std::clamp(kMostWork / regions_.cost, 1.0, 1.0 * kBatchSteps / kGpuSteps));
    times_.clear();
    long_launches_ = 0;
    upload(regions_);
  }

  [[nodiscard]] int most_steps() const override { return most_passes_ * kGpuSteps; }
  [[nodiscard]] bool in_place() const override { return false; }
  [[nodiscard]] int exchanges(int count) const override { return ceil_div(count, kGpuSteps); }

  void run(const Pass& pass) override { run_complex(pass, pass); }
  void run_complex(const Pass& real, const Pass& imaginary) override {
    // An edit plans afresh, and a drag must not wait for trials.
    const bool is_long = exchanges(real.steps) * regions_.cost > kLeastWorkToTime;
    if (!is_long || times_.size() == kBalances.size() || ++long_launches_ < 3) return launch(real, imaginary);
    gpu_.finish();
    const Stopwatch watch;
    launch(real, imaginary);
    gpu_.finish();
    times_.push_back(watch.seconds() / exchanges(real.steps));
    const auto quickest = static_cast<std::size_t>(std::ranges::min_element(times_) - times_.begin());
    rebalance(kBalances.at(times_.size() < kBalances.size() ? times_.size() : quickest));
  }

 private:
  void upload(const Regions& regions) {
    tile_blocks_ = regions.tile_blocks;
    strips_.assign(regions.strips);
    warp_starts_.assign(regions.warp_starts);
    tiles_.assign(regions.tiles);
    sites_.assign(regions.sites);
    neighbours_.assign(regions.neighbours);
    scratch_.resize(std::size_t{2} * regions.scratch_size);
    int spare_planes = 0;
    for (const GpuTile& tile : regions.tiles) spare_planes = std::max(spare_planes, tile.spare_planes());
    const int tile_bytes = GpuTile::kFieldBytes + spare_planes * GpuTile::kCells * static_cast<int>(sizeof(float));
    const bool shares_spare = tile_bytes <= most_shared_bytes_;
    shared_bytes_ = std::max(shares_spare ? tile_bytes : 0, std::min(kMostSharedBytes, most_shared_bytes_));
    spare_.resize(shares_spare ? 0 : static_cast<std::size_t>(tile_blocks_) * spare_planes * GpuTile::kCells);
    counters_.reset(1 + regions.strips.size() + regions.tiles.size());
    work_ = {.strips = strips_.data(),
             .strip_count = static_cast<int>(regions.strips.size()),
             .warp_starts = warp_starts_.data(),
             .strip_blocks = static_cast<int>(regions.warp_starts.size()) / kBlockWarps,
             .tiles = tiles_.data(),
             .tile_count = static_cast<int>(regions.tiles.size()),
             .sites = sites_.data(),
             .scratch = {scratch_.data(), scratch_.data() + regions.scratch_size},
             .spare = shares_spare ? nullptr : spare_.data(),
             .spare_planes = spare_planes,
             .neighbours = neighbours_.data(),
             .progress = counters_.data() + 1,
             .tickets = counters_.data()};
  }

  void rebalance(Balance balance) {
    share_among_warps(CudaProcessor::multiprocessors(), balance, regions_);
    find_neighbours(*grid_, regions_);
    upload(regions_);
  }

  void launch(const Pass& real, const Pass& imaginary) {
    const GpuPasses passes{{{{real, imaginary}, {with_state_exchanged(real), with_state_exchanged(imaginary)}}}};
    work_.passes = exchanges(real.steps);
    gpu_.launch_together(kernel_, work_.strip_blocks + tile_blocks_, kBlockThreads, shared_bytes_, passes, work_);
    // The counters run on, which spares clearing them.
    work_.passes_before += work_.passes;
    work_.tickets_before += work_.passes * work_.tile_count;
  }

  CudaProcessor& gpu_;
  CUfunction kernel_;
  int most_shared_bytes_;
  int shared_bytes_ = 0;
  Regions regions_;
  const Grid* grid_ = nullptr;
  std::vector<double> times_;  // of a pass, with each balance that has been tried
  int long_launches_ = 0;
  int most_passes_ = 1;
  int tile_blocks_ = 0;
  GpuWork work_{};
  Buffer<Strip> strips_{gpu_};
  Buffer<int> warp_starts_{gpu_};
  Buffer<GpuTile> tiles_{gpu_};
  Buffer<TileSite> sites_{gpu_};
  Buffer<int> neighbours_{gpu_};
  Buffer<float> scratch_{gpu_};
  Buffer<float> spare_{gpu_};
  Buffer<unsigned> counters_{gpu_};
};

}  // namespace

std::unique_ptr<Stepper> make_cuda_blocked_stepper(Processor& processor) {
  return std::make_unique<CudaBlockedStepper>(as_cuda(processor));
}

}  // namespace phasor::waves
