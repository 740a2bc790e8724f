#include "sim/waves3d/solver/cuda/column.cuh"

namespace phasor::waves3d {
namespace {

template <int kSteps, bool kIsPlain>
PHASOR_DEVICE void take_steps(const BlockedPass& pass) {
  extern __shared__ float4 shared[];  // NOLINT(modernize-avoid-c-arrays)
  MemoriesAcrossZ z_memories;
  const int columns = pass.tiling.axes[0].count;
  const int rows = pass.tiling.tile_rows_in_band();
  const int block = static_cast<int>(blockIdx.x);
  const Place at(pass.tiling, {block % columns, pass.band * rows + block / columns % rows, block / columns / rows},
                 !kIsPlain);
  if constexpr (!kIsPlain) {
    Column<kSteps, Depth::any>(pass, at, shared, z_memories).run();
  } else if (Slots(pass.halves[0].layers[0], pass.tiling.axes[0], at.tile[0]).count > 0) {
    Column<kSteps, Depth::thin>(pass, at, shared, z_memories).run();
  } else {
    Column<kSteps, Depth::none>(pass, at, shared, z_memories).run();
  }
}

}  // namespace

#define PHASOR_BLOCKED(name, steps, is_plain)                                                                          \
  extern "C" __global__ void __launch_bounds__(kMostWarps* kLanes, 1) name(const __grid_constant__ BlockedPass pass) { \
    take_steps<steps, is_plain>(pass);                                                                                 \
  }
PHASOR_BLOCKED(two_plain_steps_kernel, 2, true)
PHASOR_BLOCKED(one_plain_step_kernel, 1, true)
PHASOR_BLOCKED(one_step_kernel, 1, false)
PHASOR_BLOCKED(two_steps_kernel, 2, false)

// A block for each tile.
extern "C" __global__ void find_changes_kernel(const __grid_constant__ BlockedPass pass) {
  const int tile = static_cast<int>(blockIdx.x);
  const Place at(pass.tiling, pass.tiling.tile(tile), true);
  std::array<Quads, 3> last{};
  for (int turn = 0; turn < at.turns; ++turn) {
    const int z = pass.tiling.axes[2].cell_at(at.first_plane - kHalo + turn);
    bool differs = turn == 0;
#pragma unroll
    for (int number = 0; number < 3; ++number) {
      if (!pass.media()[number]) continue;
      const Quads now = at.load<3>(medium_planes(pass, number, z), at.y * pass.halves[0].pitch);
#pragma unroll
      for (int i = 0; i < 3 * kQuad; ++i) differs |= now[i / kQuad][i % kQuad] != last[number][i / kQuad][i % kQuad];
      last[number] = now;
    }
    differs = __any_sync(kAllLanes, differs);
    if (at.lane == 0) pass.changes[first_turn_of(pass.tiling, tile) + turn][at.warp] = differs ? z : -1;
  }
}

}  // namespace phasor::waves3d
