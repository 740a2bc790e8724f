#include "sim/waves3d/solver/cuda/gpu_sweep.h"

#include "sim/core/cuda/cuda_processor.h"

namespace phasor {
std::span<const EmbeddedFile> waves3d_fatbins();
}

namespace phasor::waves3d {
namespace {

constexpr int kMostPatchRoom = 2048;

CUfunction blocked_kernel(Processor& processor, const char* name) {
  return as_cuda(processor).kernel(embedded_bytes(waves3d_fatbins(), "blocked"), name);
}

CUfunction step_kernel(Processor& processor, const Tiling& tiling, int steps) {
  const bool is_plain =
      tiling.media == 1 && !tiling.axes[0].is_periodic && tiling.most_slots[0] <= SharedLayout::kSlotsAtOnce;
  const char* one = is_plain ? "one_plain_step_kernel" : "one_step_kernel";
  const char* two = is_plain ? "two_plain_steps_kernel" : "two_steps_kernel";
  return blocked_kernel(processor, steps == 1 ? one : two);
}

int blocks_at_once(Processor& processor, const Tiling& tiling, int patch_room) {
  CUfunction kernel = step_kernel(processor, tiling, 2);
  const int bytes = SharedLayout(tiling, tiling.media).bytes(patch_room);
  if (bytes > CudaProcessor::allow_most_shared_memory(kernel)) return 0;
  return CudaProcessor::blocks_at_once(kernel, tiling.warps * kLanes, bytes);
}

}  // namespace

std::unique_ptr<GpuSweep> GpuSweep::make(Processor& processor, const Grid& grid, int media, int multiprocessors) {
  constexpr double kFewestCells = 4e5;
  constexpr double kLeastUse = 0.35;
  if (grid.has_bloch_edges()) return nullptr;
  const int most = CudaProcessor::multiprocessors();
  const std::optional<Tiling> tiling =
      choose_tiling(grid, media, multiprocessors > 0 ? std::min(most, multiprocessors) : most,
                    [&](const Tiling& tried) { return blocks_at_once(processor, tried, 0); });
  if (!tiling) return nullptr;
  const auto& [x, y, z] = tiling->axes;
  const double stepped = 1.0 * tiling->tiles() * tiling->turns() * tiling->warps * kLanes * kQuad;
  const double cells = 1.0 * x.cells * y.cells * z.cells;
  if (multiprocessors == 0 && (cells < kFewestCells || cells < kLeastUse * stepped)) return nullptr;
  return std::make_unique<GpuSweep>(processor, *tiling, multiprocessors > 0);
}

GpuSweep::GpuSweep(Processor& processor, const Tiling& tiling, bool always_pairs)
    : processor_(processor),
      always_pairs_(always_pairs),
      pass_{.tiling = tiling},
      changes_(processor, first_turn_of(tiling, tiling.tiles())),
      no_patches_(processor, changes_.size()),
      progress_(processor, tiling.tiles() * kQuad) {
  pass_.changes = changes_.data();
  pass_.patch_spans = no_patches_.data();
  pass_.progress = progress_.data();
  // As much as leaves the blocks room to run together.
  const int needed = ceil_div(tiling.tiles() / tiling.bands, CudaProcessor::multiprocessors());
  for (int more = kMostPatchRoom / 2; more >= kLanes; more /= 2) {
    if (blocks_at_once(processor, tiling, pass_.patch_room + more) >= needed) pass_.patch_room += more;
  }
}

void GpuSweep::take(const std::array<HalfStep, 2>& halves) {
  pass_.halves = halves;
  seams_.lay_out(pass_);
  as_cuda(processor_)
      .launch(blocked_kernel(processor_, "find_changes_kernel"), {pass_.tiling.tiles()}, {pass_.tiling.warps * kLanes},
              pass_);
  can_pair_ = false;
}

void GpuSweep::plan_pairs(const IndexSet& touched) {
  constexpr std::size_t kFewestCellsForEach = 8;  // or the preview costs more than a pair saves
  can_pair_ = always_pairs_ || touched.size() * kFewestCellsForEach < pass_.halves[0].cells;
  if (can_pair_) preview_.plan(touched, pass_);
}

void GpuSweep::end_pair() {
  preview_.take_back(pass_);
  pass(2);
}

void GpuSweep::pass(int steps) {
  const Tiling& tiling = pass_.tiling;
  CUfunction kernel = step_kernel(processor_, tiling, steps);
  CudaProcessor::allow_most_shared_memory(kernel);
  seams_.before_pass();
  for (pass_.band = 0; pass_.band < tiling.bands; ++pass_.band) {
    as_cuda(processor_)
        .launch_together(kernel, tiling.tiles() / tiling.bands, tiling.warps * kLanes,
                         SharedLayout(tiling, tiling.media).bytes(pass_.patch_room), pass_);
    seams_.after_band(pass_.band);
  }
  pass_.progress_before += tiling.turns() + 1;
}

}  // namespace phasor::waves3d
