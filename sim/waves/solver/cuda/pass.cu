#include "sim/waves/solver/cuda/strip_kernel.cuh"
#include "sim/waves/solver/cuda/tile_kernel.cuh"

namespace phasor::waves {

// A block fills a multiprocessor. The first blocks stream strips for the whole pass, and meanwhile the other
// multiprocessors work through the tiles.
#define PHASOR_PASS_KERNEL(name, kAllSteps)                                                                            \
  extern "C" __global__ void __launch_bounds__(kBlockThreads)                                                          \
      name(const __grid_constant__ Pass pass, const StripWork plain, const TileWork general) {                         \
    const int block = static_cast<int>(blockIdx.x);                                                                    \
    if (block >= plain.blocks) return advance_tile(pass, general, general.tiles[block - plain.blocks]);                \
    const int warp = block * kBlockWarps + static_cast<int>(threadIdx.x) / kWarpSize;                                  \
    for (int i = plain.starts[warp]; i < plain.starts[warp + 1]; ++i) advance_strip<kAllSteps>(pass, plain.strips[i]); \
  }

PHASOR_PASS_KERNEL(whole_pass_kernel, true)
PHASOR_PASS_KERNEL(short_pass_kernel, false)

}  // namespace phasor::waves
