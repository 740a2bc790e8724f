// Right kernels in which threads work together. None may get a finding.

//> returns_early --grid 3 --block 64 in=random:150 out=zeros:150 n=150
__global__ void returns_early(const int* in, int* out, int n) {
  __shared__ int s[64];
  int i = blockIdx.x * 64 + threadIdx.x;
  if (i >= n) {
    return;
  }
  s[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = s[threadIdx.x / 2];
}

//> ends_in_a_warp --grid 2 --block 128 in=random:256 out=zeros:2
__global__ void ends_in_a_warp(const int* in, int* out) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * 128 + t];
  __syncthreads();
  if (t < 32) {
    int sum = s[t] + s[t + 32] + s[t + 64] + s[t + 96];
    for (int d = 16; d > 0; d /= 2) {
      s[t] = sum;
      __syncwarp();
      sum += s[t ^ d];
      __syncwarp();
    }
    if (t == 0) out[blockIdx.x] = sum;
  }
}

//> meets_in_parts --grid 1 --block 48 out=zeros:48
__global__ void meets_in_parts(int* out) {
  __shared__ int s[48];
  int t = threadIdx.x, value = t * t;
  s[t] = 3 * t;
  __syncwarp(0xff << (t % 32 / 8 * 8));
  if (t % 2) {
    value = __shfl_xor_sync(~0u, value + s[t ^ 7], 1);
  } else {
    value = 2 * __shfl_xor_sync(~0u, value, 1) + 1;
  }
  out[t] = value;
}

//> votes --grid 1 --block 32,2,2 in=random:128 out=zeros:128x10
__global__ void votes(const int* in, unsigned* out) {
  int t = (threadIdx.z * 2 + threadIdx.y) * 32 + threadIdx.x, v = in[t];
  unsigned some = __ballot_sync(~0u, v % 3);
  int same;
  out[t] = __match_any_sync(~0u, v % 5);
  out[128 + t] = __match_all_sync(~0u, t / 64, &same) + same;
  out[256 + t] = __any_sync(~0u, v == 7) + 2 * __all_sync(~0u, v > 3) + 4 * __uni_sync(~0u, v < 99);
  if (v % 3) out[384 + t] = __reduce_add_sync(some, v) + __reduce_max_sync(some, -v);
  out[512 + t] = __syncthreads_count(v > 50) + 256 * __syncthreads_and(v < 100) + 512 * __syncthreads_or(v > 100);
  out[640 + t] = __shfl_up_sync(~0u, v, 3, 8);
  out[768 + t] = __shfl_down_sync(~0u, v, 5, 16);
  out[896 + t] = __shfl_sync(~0u, v, v, 4);
  out[1024 + t] = __shfl_xor_sync(~0u, 0x100000001LL * v, 9, 8) >> 16;
  out[1152 + t] = some;
}

//> raises_a_flag --grid 8 --block 64 in=random:512 found=zeros:1 bytes=zeros:512
__global__ void raises_a_flag(const int* in, bool* found, char* bytes) {
  int i = blockIdx.x * 64 + threadIdx.x;
  if (in[i] > 50) *found = true;
  bytes[i] = in[i];
}

//> atomics --grid 5 --block 96 in=random:480 out=zeros:8 wide=zeros:2 most=zeros:1
__global__ void atomics(const int* in, unsigned* out, unsigned long long* wide, float* most) {
  int v = in[blockIdx.x * 96 + threadIdx.x];
  atomicAdd(out, v);
  atomicSub(out + 1, v);
  atomicMin((int*)out + 2, 40 - v);
  if (v > out[3]) atomicMax(out + 3, v);
  atomicInc(out + 4, 6);
  atomicDec(out + 5, 10);
  atomicOr(out + 6, 1u << v % 29);
  atomicXor(out + 7, v * v);
  atomicAdd(wide, 0xffffffffULL * v);
  atomicMax(wide + 1, 1ULL * v << 40);
  int* bits = (int*)most;
  for (int old = *bits, seen = ~old; seen != old;) {
    seen = old;
    old = atomicCAS(bits, seen, __float_as_int(fmaxf(v, __int_as_float(seen))));
  }
}

//> about_float_atomics --grid 16 --block 128 in=random:2048 sums=zeros:4 wide=zeros:1
__global__ void about_float_atomics(const float* in, float* sums, double* wide) {
  __shared__ float own;
  if (threadIdx.x == 0) own = 0;
  __syncthreads();
  float v = in[blockIdx.x * 128 + threadIdx.x];
  atomicAdd(&own, v);
  atomicAdd(sums + 1 + threadIdx.x % 3, v);
  atomicAdd(wide, v);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(sums, own);
}

//> takes_a_lock --grid 4 --block 64 lock=zeros:1 total=zeros:1
__global__ void takes_a_lock(int* lock, volatile int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total = *total + threadIdx.x;
  __threadfence();
  atomicExch(lock, 0);
}

__device__ unsigned finished;

//> last_block_adds_up --grid 20 --block 32 in=random:640 parts=zeros:21
__global__ void last_block_adds_up(const int* in, volatile int* parts) {
  __shared__ bool is_last;
  int sum = __reduce_add_sync(~0u, in[blockIdx.x * 32 + threadIdx.x]);
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = sum;
    __threadfence();
    is_last = atomicInc(&finished, 99) == gridDim.x - 1;
  }
  __syncthreads();
  if (!is_last) return;
  sum = __reduce_add_sync(~0u, threadIdx.x < 20 ? parts[threadIdx.x] : 0);
  if (threadIdx.x == 0) parts[20] = sum;
}

//> waits_for_a_later_block --grid 6 --block 32 a=zeros:192 arrived=zeros:1 out=zeros:192
__global__ void waits_for_a_later_block(volatile int* a, int* arrived, int* out) {
  int i = blockIdx.x * 32 + threadIdx.x;
  a[i] = i * i;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (*(volatile int*)arrived < gridDim.x) {
    }
  }
  __syncthreads();
  out[i] = a[191 - i];
}
