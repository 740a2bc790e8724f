#include "sim/waves/solver/cuda/progress.cuh"
#include "sim/waves/solver/cuda/strip_kernel.cuh"
#include "sim/waves/solver/cuda/tile_kernel.cuh"

namespace phasor::waves {
namespace {

__device__ __forceinline__ Steps steps_of(const GpuPasses& passes, int number) {
  const Pass& whole = passes.of[0][0];
  return {whole.first_step + number * kGpuSteps, min(kGpuSteps, whole.steps - number * kGpuSteps)};
}

__device__ __forceinline__ void stream_strips(const GpuPasses& passes, const GpuWork& work, std::byte* shared) {
  // The shuffle tells the compiler that the lanes stay together.
  const int warp = __shfl_sync(kWholeWarp, static_cast<int>(blockIdx.x * kBlockWarps + threadIdx.x / kWarpSize), 0);
  const int begin = work.warp_starts[warp];
  const int end = work.warp_starts[warp + 1];
  if (begin == end) return;
  // Looked up a strip early, while the warp waits for its first rows anyway.
  int neighbour = 0;
  for (int number = 0; number < work.passes; ++number) {
    for (int i = begin; i < end; ++i) {
      const Strip strip = work.strips[i];
      wait_for(work, strip.neighbours, neighbour, number);
      __syncwarp();
      neighbour = first_neighbour(work, work.strips[i + 1 < end ? i + 1 : begin].neighbours);
      advance_strip(passes.of[number % 2][strip.part], steps_of(passes, number), strip, shared);
      __syncwarp();
      announce_end(work, i, number);
    }
  }
}

// Each block takes the next tile that no other has, pass after pass.
__device__ __forceinline__ void work_through_tiles(const GpuPasses& passes, const GpuWork& work, TileFields& fields) {
  const int thread = static_cast<int>(threadIdx.x);
  int ticket = static_cast<int>(blockIdx.x) - work.strip_blocks;
  GpuTile tile = work.tiles[ticket];
  for (int number = 0; number < work.passes; number = ticket / work.tile_count) {
    const int region = work.strip_count + ticket % work.tile_count;
    // The first warp may still be announcing the last tile.
    const bool waits = thread / kWarpSize == 1;
    const int neighbour = waits ? first_neighbour(work, tile.neighbours) : 0;
    prefetch_tile(passes.of[number % 2][tile.part], work, tile);
    if (waits) wait_for(work, tile.neighbours, neighbour, number);
    __syncthreads();
    const unsigned taken = thread == 0 ? atomicAdd(work.tickets, 1) : 0;
    advance_tile(passes.of[number % 2], steps_of(passes, number), work, tile, fields);
    if (thread == 0) fields.next_ticket = taken - work.tickets_before;
    __syncthreads();
    ticket = static_cast<int>(fields.next_ticket + gridDim.x) - work.strip_blocks;
    tile = work.tiles[ticket % work.tile_count];
    if (thread < kWarpSize) announce_end(work, region, number);
  }
}

}  // namespace

// A block fills a multiprocessor, and all the blocks run at once. The first stream strips, and the rest do the tiles.
extern "C" __global__ void __launch_bounds__(kBlockThreads)
    pass_kernel(const __grid_constant__ GpuPasses passes, const __grid_constant__ GpuWork work) {
  extern __shared__ __align__(16) std::byte shared[];
  const int block = static_cast<int>(blockIdx.x);
  if (block < work.strip_blocks) return stream_strips(passes, work, shared);
  work_through_tiles(passes, work, *reinterpret_cast<TileFields*>(shared));
}

}  // namespace phasor::waves
