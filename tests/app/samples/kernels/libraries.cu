// The toolkit's own headers.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <curand_kernel.h>

namespace cg = cooperative_groups;

__device__ int add_up(cg::thread_group group, int* room, int value) {
  for (int half = group.size() / 2; half > 0; half /= 2) {
    room[group.thread_rank()] = value;
    group.sync();
    if (group.thread_rank() < half) value += room[group.thread_rank() + half];
    group.sync();
  }
  return value;
}

//> groups --grid 2 --block 64 in=random:128 out=zeros:128x4
__global__ void groups(const int* in, int* out) {
  __shared__ int room[64];
  cg::thread_block block = cg::this_thread_block();
  int i = cg::this_grid().thread_rank();
  auto tile = cg::tiled_partition<16>(block);
  out[i] = add_up(block, room, in[i]);
  out[128 + i] = add_up(cg::tiled_partition(block, 8), room + threadIdx.x / 8 * 8, in[i]);
  out[256 + i] = cg::reduce(tile, in[i], cg::plus<int>()) + tile.shfl_down(in[i], 3);
  out[384 + i] = cg::binary_partition(tile, in[i] > 50).size();
}

//> blocks --grid 2 --block 128 keys=random:512 sums=zeros:2 scans=zeros:256 count=zeros:1
__global__ void blocks(int* keys, int* sums, int* scans, int* count) {
  using Reduce = cub::BlockReduce<int, 128>;
  using Scan = cub::BlockScan<int, 128>;
  using Sort = cub::BlockRadixSort<int, 128, 2>;
  __shared__ union {
    Reduce::TempStorage reduce;
    Scan::TempStorage scan;
    Sort::TempStorage sort;
  } room;
  int i = blockIdx.x * 128 + threadIdx.x, own[] = {keys[2 * i], keys[2 * i + 1]};
  int sum = Reduce(room.reduce).Sum(own[0]);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
  __syncthreads();
  Scan(room.scan).InclusiveSum(own[1], scans[i]);
  __syncthreads();
  Sort(room.sort).Sort(own);
  keys[2 * i] = own[0];
  keys[2 * i + 1] = own[1];
  cuda::atomic_ref<int, cuda::thread_scope_device>(*count).fetch_add(own[0]);
}

//> dice --grid 1 --block 32 out=zeros:32x2 z=random:32
__global__ void dice(unsigned* out, cuFloatComplex* z) {
  int t = threadIdx.x;
  curandState usual;
  curand_init(7, t, 3, &usual);
  curandStatePhilox4_32_10_t philox;
  curand_init(7, t, 0, &philox);
  out[t] = curand(&usual);
  out[32 + t] = curand(&philox);
  z[t] = cuCdivf(cuCmulf(z[t], z[t]), make_cuFloatComplex(curand_uniform(&usual), 1));
}

//> whole_grid --grid 12 --block 128 a=range:1536 b=zeros:1536
__global__ void whole_grid(int* a, int* b) {
  cg::grid_group grid = cg::this_grid();
  int i = grid.thread_rank(), n = grid.size();
  for (int round = 1; round < 6; ++round) {
    b[i] = a[(i + 200 * round) % n] + a[n - 1 - i];
    grid.sync();
    a[i] = b[(7 * i) % n] % 1000;
    grid.sync();
  }
}

//> wide_tiles --grid 2 --block 256 a=random:512 out=zeros:512x3
__global__ void wide_tiles(const int* a, int* out) {
  __shared__ int s[256];
  cg::thread_block block = cg::this_thread_block();
  auto pair = cg::tiled_partition<64>(block);
  auto half = cg::tiled_partition<128>(block);
  int t = threadIdx.x, i = blockIdx.x * 256 + t;
  out[i] = cg::reduce(pair, a[i], cg::plus<int>());
  out[512 + i] = cg::reduce(half, a[i], cg::greater<int>());
  s[t] = a[i];
  pair.sync();
  out[1024 + i] = s[t ^ 63];
}
